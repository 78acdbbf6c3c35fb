import type { JSX } from 'preact';
import { dashboardOf } from '../api/addresses.ts';
import { ClusterName } from '../ui/Names.tsx';
import { Notice } from '../ui/Notice.tsx';

export interface Skipped {
  cluster: string;
  code: string;
  message: string;
}

const REASONS: Record<string, string> = {
  UNAVAILABLE: 'cannot be reached',
  FORBIDDEN: 'does not let you list these',
  UNAUTHENTICATED: 'needs a sign-in of its own',
};

/** Which clusters a list leaves out, and why. Those with the same reason share a line. */
export function MissingClusters({ skipped }: { skipped: Skipped[] }): JSX.Element | null {
  if (skipped.length === 0) return null;
  const reasonOf = ({ code, message }: Skipped): string => REASONS[code] ?? message;
  const title = `${skipped.length === 1 ? 'One cluster is' : `${skipped.length} clusters are`} missing from this list`;
  return (
    <Notice tone="warn" title={title}>
      <ul>
        {[...new Set(skipped.map(reasonOf))].map((reason) => (
          <li key={reason} title={skipped.find((each) => reasonOf(each) === reason)?.message}>
            {skipped
              .filter((each) => reasonOf(each) === reason)
              .map(({ cluster, code }, index) => (
                <b key={cluster}>
                  {index > 0 && ', '}
                  {code === 'UNAUTHENTICATED' ? (
                    <a href={dashboardOf(cluster)}>
                      <ClusterName name={cluster} />
                    </a>
                  ) : (
                    <ClusterName name={cluster} />
                  )}
                </b>
              ))}
            : {reason}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
