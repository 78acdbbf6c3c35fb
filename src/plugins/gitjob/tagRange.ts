import semver from 'semver';
import { quote } from '../../base/errors.ts';
import type { GitJob } from './types.ts';

const MAX_LENGTH = 256;

/** `spec.git.onTag`, unless a revision outranks it. */
export function followedTagRange({ spec }: GitJob): string | undefined {
  return (!spec?.git?.revision && spec?.git?.onTag?.trim()) || undefined;
}

export function tagRangeProblem(range: string): string | undefined {
  if (range.length <= MAX_LENGTH && semver.validRange(withoutCommas(range)) !== null) return undefined;
  return `${quote(range)} is not a range of versions, such as ">=1.4.0 <2" or "1.x"`;
}

/** The tag with the highest version in the range. Only a tag such as `1.4.2` or `v1.4.2-rc.1` has a version. */
export function highestTag(tags: readonly string[], range: string): string | undefined {
  return semver.maxSatisfying(tags, withoutCommas(range)) ?? undefined;
}

/** Rancher's controller, like other Go programs, also takes a comma for "and". */
function withoutCommas(range: string): string {
  return range.replaceAll(',', ' ');
}
