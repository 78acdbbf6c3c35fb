import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { dashboardOf } from '../api/addresses.ts';
import { type Answer, distinctProblems } from '../api/answer.ts';
import { CurrentScope } from '../view/scope.ts';
import { Notice } from './Notice.tsx';

const TITLES: Record<string, string> = {
  FORBIDDEN: 'Forbidden',
  NOT_INSTALLED: 'Not installed',
  UNAUTHENTICATED: 'Not signed in',
  UNAVAILABLE: 'Unavailable',
};

interface Props {
  answer: Answer<unknown>;
  /** There is data despite the errors. */
  partial: boolean;
  /** The one that the answer is from, unless it is from several. */
  cluster?: string;
  /** The clusters to name if it is from several and is stale. The answer itself says only since when. */
  staleClusters?: string[];
}

/** All that keeps an answer from being whole and current. */
export function Caveats({ answer, partial, cluster, staleClusters = [] }: Props): JSX.Element {
  const scope = useContext(CurrentScope);
  const named = (clusters: string[]): string => (scope?.several ? clusters.map(scope.labelOf).join(', ') : '');
  const staleSince = answer.extensions?.staleSince;
  return (
    <>
      {staleSince && (
        <Notice tone="warn" title="Stale">
          The gateway has not heard from {named(cluster ? [cluster] : staleClusters) || 'an API server'} since{' '}
          {new Date(staleSince).toLocaleString()}.
        </Notice>
      )}
      {distinctProblems(answer, cluster).map(({ code, message, clusters }) => {
        const other = code === 'UNAUTHENTICATED' && clusters.find((name) => name !== scope?.home);
        const title = partial ? 'Partly shown' : (TITLES[code] ?? 'Error');
        return (
          <Notice key={message} tone={partial ? 'plain' : 'bad'} title={title}>
            {named(clusters) && `In ${named(clusters)}: `}
            {other ? (
              <>
                A token of its own is needed. <a href={dashboardOf(other) + location.hash}>Sign in there</a>
              </>
            ) : (
              message
            )}
          </Notice>
        );
      })}
    </>
  );
}
