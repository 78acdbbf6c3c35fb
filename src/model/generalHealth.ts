/**
 * The health of an object whose kind has no rule of its own. It is READY only if a condition that sums it up is true
 * and current, and nothing else in its status speaks against that.
 *
 * Any part of a status can keep an object from READY, but FAILED ends a wait, so only the object's own conditions and
 * phase can say that. `Ready=False` alone is PROGRESSING whatever its reason, since controllers try again.
 */
import { isJsonObject, type JsonObject, type KubeObject, own } from '../kube/object.ts';
import {
  asGeneration,
  asText,
  type Condition,
  conditionsOf,
  describeCondition,
  failed,
  type HealthReport,
  isOutdated,
  progressing,
  readConditions,
  ready,
  SUMMARY_CONDITIONS,
  summaryConditionOf,
  suspended,
  unknown,
} from './health.ts';
import { type Meaning, meaningOf, wordsOf } from './statusWords.ts';

/** Something in a status that speaks against READY. */
interface Objection {
  meaning: Exclude<Meaning, 'good'>;
  message: string;
}

const ADVICE = 'Give the kind a rule with --health-rules.';

/** A kind's own rule can name another condition as the `summary`. */
export function generalHealth(object: KubeObject, summary = summaryConditionOf(object)): HealthReport {
  const conditions = conditionsOf(object);
  const stalled = conditions.find(({ type, status }) => type === 'Stalled' && status === 'True');
  if (stalled) return (isOutdated(stalled, object) ? progressing : failed)(describeCondition(stalled));

  const status = own(object, 'status');
  const fields = isJsonObject(status) ? status : {};
  const objections = [
    ...conditions.flatMap((condition) => objectionOf(condition, object) ?? []),
    ...phaseObjections(fields),
  ];
  const [failure, hold, work] = (['failed', 'held', 'busy'] as const).map((wanted) =>
    objections.find(({ meaning }) => meaning === wanted),
  );
  const stale = summary && isOutdated(summary, object) ? describeAge(summary) : generationLag(fields, object);
  // Some controllers report Degraded or an error all through a rollout, while they also say that they are at work.
  if (failure) return (work || stale ? progressing : failed)(failure.message);
  if (hold) return suspended(hold.message);
  if (summary && summary.status !== 'True') return progressing(describeCondition(summary));
  const pending = objections[0]?.message ?? stale ?? shortfall(fields, own(object, 'spec'));
  if (pending) return progressing(pending);

  const doubt = troubleIn(fields, 'status', object, 0);
  if (doubt) return unknown(`No rule understands its status, in which ${doubt} ${ADVICE}`);
  if (summary) return ready();
  return unknown(
    `No rule understands its status, which has none of the conditions ${SUMMARY_CONDITIONS.join(', ')}. ${ADVICE}`,
  );
}

function describeAge({ type, observedGeneration, message }: Condition): string {
  return `The ${type} condition is of generation ${observedGeneration}${message ? `: ${message}` : '.'}`;
}

function objectionOf(condition: Condition, object: KubeObject): Objection | undefined {
  const meaning = meaningOfCondition(condition);
  if (meaning === undefined || meaning === 'good') return undefined;
  return { meaning: isOutdated(condition, object) ? 'lacking' : meaning, message: describeCondition(condition) };
}

function meaningOfCondition({ type, status, reason = '', severity }: Condition): Meaning | undefined {
  const named = meaningOf(type);
  if (status === 'True') {
    // As on a Deployment, Progressing may stay true after the work is done, and only its reason tells.
    const finished = type === 'Progressing' && (meaningOf(reason) === 'good' || /Complete|Finished/.test(reason));
    if (finished) return undefined;
    return named === 'good' && meaningOf(reason) === 'failed' ? 'lacking' : named;
  }
  if (status === 'False') {
    if (severity === 'Error' || type === 'Succeeded') return meaningOf(reason) === 'busy' ? 'busy' : 'failed';
    if (reason === 'ProgressDeadlineExceeded') return 'failed';
  }
  if (severity === 'Info' || /Disabled|Not(Required|Configured|Enabled|Applicable)/.test(reason)) return undefined;
  if (named === 'good') return 'lacking';
  // `Degraded=False` is good news whatever its reason. With a type such as `Active`, only the reason tells.
  return named !== 'failed' && named !== 'lacking' && meaningOf(reason) === 'failed' ? 'lacking' : undefined;
}

/** The fields in which operators name the state of the whole object. */
const PHASE_FIELD = /^(current|overall|cluster)?(phase|state|status|health|result)$/i;

function phaseObjections(status: JsonObject): Objection[] {
  const why = asText(status.message) ?? asText(status.reason);
  return Object.entries(status).flatMap(([key, value]): Objection | [] => {
    if (key === 'ready' && value === false) return { meaning: 'lacking', message: why ?? 'status.ready is false.' };
    if (!PHASE_FIELD.test(key)) return [];
    const phase = asText(isJsonObject(value) ? (value.status ?? value.state ?? value.phase) : value);
    const meaning = phase && meaningOf(phase);
    if (!meaning || meaning === 'good') return [];
    return { meaning, message: `Its ${key} is ${phase}${why ? `: ${why}` : '.'}` };
  });
}

const GENERATION_FIELD = /^(last)?(observed|reconciled|applied|synced|processed)Generation$/i;

function generationLag(status: JsonObject, { metadata: { generation = 0 } }: KubeObject): string | undefined {
  const [key, value] =
    Object.entries(status).find(
      ([key, value]) => GENERATION_FIELD.test(key) && (asGeneration(value) ?? generation) < generation,
    ) ?? [];
  return key && `status.${key} is ${value}, and the object is at generation ${generation}.`;
}

/** Compares a count such as `readyReplicas` with `desiredReplicas`, and with `replicas` in the spec and in the status. */
function shortfall(status: JsonObject, spec: unknown): string | undefined {
  for (const [key, count] of Object.entries(status)) {
    if (typeof count !== 'number') continue;
    if (/^(unavailable|unready|notReady)([A-Z]|$)/.test(key) && count > 0) return `status.${key} is ${count}.`;
    const [, state, unit] = /^(ready|available|updated|upToDate|healthy)([A-Z]\w*)?$/.exec(key) ?? [];
    if (!state) continue;
    const total = unit ? unit.replace(/^./, (first) => first.toLowerCase()) : 'replicas';
    const totals = [own(status, `desired${unit ?? ''}`), own(spec, total), own(status, total)];
    const wanted = Math.max(...totals.filter((each) => typeof each === 'number'));
    if (count < wanted) return `${count} of ${wanted} ${total} are ${state}.`;
  }
  return undefined;
}

/** Deep enough for `status.parents[0].conditions` and `status.components.api.health.status`. */
const MAX_DEPTH = 3;
const STATE_FIELD = /(^| )(phase|state|status|health|result)$/;
const ERROR_FIELD = /(^| )(errors?|failures?)( (message|msg|reason))?$/;
const PAST_FIELD = /(^| )(history|previous|events)( |$)|^last (?!error|failure)/;

/**
 * Looks through the rest of a status for trouble: an error's text, or a part whose conditions, state or counts are
 * bad. Whether that matters to the whole object cannot be told from outside. Gives the end of a sentence.
 */
function troubleIn(part: JsonObject, path: string, object: KubeObject, depth: number): string | undefined {
  for (const [key, value] of Object.entries(part)) {
    const [name, at] = [wordsOf(key), `${path}.${key}`];
    if (PAST_FIELD.test(name)) continue;
    if (key === 'conditions' && Array.isArray(value)) {
      const objection = depth > 0 && readConditions(value).find((condition) => objectionOf(condition, object));
      if (objection) return `${at} has ${objection.type}=${objection.status}.`;
    } else if (ERROR_FIELD.test(name) && isFilled(value)) {
      return asText(value) ? `${at} is set: ${value}` : `${at} is set.`;
    } else if (typeof value === 'string' && STATE_FIELD.test(name)) {
      if ((meaningOf(value) ?? 'good') !== 'good') return `${at} is ${value}.`;
    } else if (value === false && (key === 'ready' || key === 'healthy')) {
      return `${at} is false.`;
    } else if (depth < MAX_DEPTH) {
      for (const inner of [value].flat().filter(isJsonObject)) {
        const lacking = shortfall(inner, undefined);
        const trouble = lacking ? `${at} is short: ${lacking}` : troubleIn(inner, at, object, depth + 1);
        if (trouble) return trouble;
      }
    }
  }
  return undefined;
}

/** A number is left out, because counters of errors never go down. */
function isFilled(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.keys(value).length > 0;
  return value === true || (typeof value === 'string' && !/^(none|nil|null|false|0|)$/i.test(value));
}
