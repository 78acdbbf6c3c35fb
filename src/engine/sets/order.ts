/** In which order a set's objects are written. Each wave must succeed before the next. Within one, ranks only order. */
import { invalidManifest, quote } from '../../base/errors.ts';
import { compareText, type JsonObject, valueAt } from '../../kube/object.ts';

/** Which of Helm's hooks run. */
export type Occasion = 'install' | 'upgrade';

export const RANK = { foundation: 0, referenced: 1, needed: 2, workload: 3, custom: 4, interceptor: 5 } as const;

const KINDS_BY_RANK = {
  foundation: 'Namespace CustomResourceDefinition',
  // Admission looks these up when it is given an object that names them.
  referenced: 'ServiceAccount Role ClusterRole PriorityClass RuntimeClass StorageClass ResourceQuota LimitRange',
  workload: 'Pod ReplicationController ReplicaSet Deployment StatefulSet DaemonSet Job CronJob',
  // Until their pods run, these would make the API server refuse the rest of the set.
  interceptor: `APIService MutatingWebhookConfiguration ValidatingWebhookConfiguration
    MutatingAdmissionPolicy MutatingAdmissionPolicyBinding ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding`,
};

const RANKS = new Map(
  Object.entries(KINDS_BY_RANK).flatMap(([rank, kinds]) =>
    kinds.split(/\s+/).map((kind) => [kind, RANK[rank as keyof typeof RANK]]),
  ),
);

export function rankOf(kind: string, isBuiltIn: boolean): number {
  return isBuiltIn ? (RANKS.get(kind) ?? RANK.needed) : RANK.custom;
}

export interface Timing {
  /** -1 for a `pre-` hook, 1 for a `post-` hook, and 0 for an object that is no hook. */
  part: -1 | 0 | 1;
  /** The hook's weight, or the sync wave. Undefined if the manifest gives none. */
  weight: number | undefined;
}

const HOOK = 'helm.sh/hook';
const HOOK_WEIGHT = 'helm.sh/hook-weight';
const SYNC_WAVE = 'argocd.argoproj.io/sync-wave';
const HOOK_NAME = /^((pre|post)-(install|upgrade|delete|rollback)|test(-success|-failure)?|crd-install)$/;

/** Undefined for a hook that is not for this occasion. One that is both `pre-` and `post-` runs once, before. */
export function timingOf(manifest: JsonObject, occasion: Occasion): Timing | undefined {
  const hooks =
    annotation(manifest, HOOK)
      ?.toLowerCase()
      .split(',')
      .map((name) => name.trim())
      .filter(Boolean) ?? [];
  if (hooks.length === 0) return { part: 0, weight: wholeNumber(manifest, SYNC_WAVE) };
  // Helm skips a hook that it does not know, so a typing error would silently drop a migration.
  const unknown = hooks.find((name) => !HOOK_NAME.test(name));
  if (unknown) throw refusal(HOOK, `${quote(unknown)} is not one of Helm's hooks`);
  const part = hooks.includes(`pre-${occasion}`) ? -1 : hooks.includes(`post-${occasion}`) ? 1 : undefined;
  return part && { part, weight: wholeNumber(manifest, HOOK_WEIGHT) };
}

function annotation(manifest: JsonObject, name: string): string | undefined {
  const value = valueAt(manifest, ['metadata', 'annotations', name]) ?? undefined;
  if (value === undefined || typeof value === 'string') return value;
  throw refusal(name, 'must be a string (in YAML, put it in quotes)');
}

function wholeNumber(manifest: JsonObject, name: string): number | undefined {
  const text = annotation(manifest, name)?.trim();
  if (text && !/^[-+]?\d{1,15}$/.test(text)) throw refusal(name, `must be a whole number, not ${quote(text)}`);
  return text ? Number(text) : undefined;
}

function refusal(name: string, message: string): Error {
  return invalidManifest([{ field: `metadata.annotations.${name}`, message }]);
}

export interface Ordered {
  name: string;
  rank: number;
  timing: Timing;
  /** Whether it runs to completion, as a Job does. */
  isTask: boolean;
}

/** The waves, each in the order of its ranks. */
export function wavesOf<T extends Ordered>(all: readonly T[]): T[][] {
  // Even the first hook needs its Namespace and its CRD.
  const leads = ({ rank, timing }: T): boolean => rank === RANK.foundation && !timing.part && !timing.weight;
  const byTiming = (a: T, b: T): number =>
    a.timing.part - b.timing.part || (a.timing.weight ?? 0) - (b.timing.weight ?? 0);
  const rest = all
    .filter((each) => !leads(each))
    .sort((a, b) => byTiming(a, b) || a.rank - b.rank || (a.timing.part && compareText(a.name, b.name)));
  const waves = [all.filter(leads)];
  for (const [index, each] of rest.entries()) {
    const previous = rest[index - 1];
    // As in Helm, hooks of equal weight run one after another, in the order of their names.
    if (previous && (byTiming(previous, each) !== 0 || (previous.timing.part && previous.isTask))) waves.push([]);
    waves.at(-1)?.push(each);
  }
  return waves;
}

/** The items in groups of equal rank, lowest first. */
export function byRank<T>(items: readonly T[], rank: (item: T) => number): T[][] {
  const groups = Object.values(RANK).map((wanted) => items.filter((item) => rank(item) === wanted));
  return groups.filter((group) => group.length > 0);
}
