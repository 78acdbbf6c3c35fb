/**
 * What the words in a status mean, across operators. The API conventions fix the form of a condition but not its
 * polarity, so `Degraded=True` and `Synced=False` can be told from `Degraded=False` only by their words.
 */

/** `failed` has gone wrong; `lacking` is not as wanted; `busy` is on its way; `held` was stopped on purpose. */
export type Meaning = 'failed' | 'lacking' | 'busy' | 'held' | 'good';

const anyOf = (words: string): RegExp => new RegExp(`(?:^| )(?:${words.trim().split(/\s+/).join('|')})(?: |$)`);

/** In the order of precedence: `UpdateFailed` has failed, and `WaitingForReady` is busy. */
const VOCABULARY: [Meaning, RegExp][] = [
  [
    'failed',
    anyOf(`fail failed failing failures? errors? errored err degraded stalled invalid unhealthy fatal terminal broken
      faulted faulty crashed crash rejected denied refused aborted unrecoverable irrecoverable misconfigured corrupted
      exceeded timeout timedout timed red critical`),
  ],
  ['held', anyOf('paused suspended hibernated hibernating stopped')],
  [
    'lacking',
    anyOf(`unavailable unready unreachable unschedulable unresolved unsynced unsatisfied unbound unsupported unable
      unauthorized unknown missing lost offline down disconnected blocked stuck conflict conflicted conflicting
      insufficient expired revoked drifted outofsync outdated stale partial partially incomplete cancell?ed backoff
      notready yellow`),
  ],
  [
    'busy',
    anyOf(`pending progressing progress inprogress reconciling processing waiting awaiting queued creating provisioning
      initiali[sz]ing bootstrapping starting restarting installing deploying applying configuring updating upgrading
      modifying scaling resizing rolling migrating restoring recovering syncing issuing building preparing retrying
      remediating deleting terminating stopping draining`),
  ],
  [
    'good',
    anyOf(`ready available healthy health succeeded success successful successfully programmed synced sync synchroni[sz]ed
      reconciled accepted admitted valid validated verified resolved established initiali[sz]ed installed deployed
      provisioned applied configured connected reachable bound uptodate satisfied ok`),
  ],
];

const NEGATION = anyOf('no not non without out');

/** Longer text is a sentence, in which a word proves nothing. */
const MAX_LENGTH = 64;

/** `NotReady`, `not_ready` and `NOT-READY` all give `not ready`. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .replace('up to date', 'uptodate');
}

/** The meaning of a phase, or of a condition's type when that is true. Undefined for words that tell nothing. */
export function meaningOf(name: string): Meaning | undefined {
  if (name.length > MAX_LENGTH) return undefined;
  const words = wordsOf(name);
  const meaning = VOCABULARY.find(([, pattern]) => pattern.test(words))?.[0];
  if (!NEGATION.test(words)) return meaning;
  if (meaning === 'failed' || meaning === 'lacking') return 'good';
  return meaning === 'good' || /\b(found|running)\b/.test(words) ? 'lacking' : undefined;
}
