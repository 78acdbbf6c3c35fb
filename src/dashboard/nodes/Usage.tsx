import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { type Answer, distinctProblems } from '../api/answer.ts';
import { CurrentScope } from '../view/scope.ts';

/** What a Node or a pod is measured to use. Null where there is no sample. */
export interface Use {
  cpuUsed: number | null;
  memoryUsed: number | null;
}

const UNITS = {
  CPU: { name: 'cores', size: 1, format: new Intl.NumberFormat(undefined, { maximumFractionDigits: 2 }) },
  Memory: { name: 'GiB', size: 2 ** 30, format: new Intl.NumberFormat(undefined, { maximumFractionDigits: 1 }) },
};

interface Props {
  of: keyof typeof UNITS;
  side: 'used' | 'requested';
  /** Missing without a sample, or without the right to know. */
  amount?: number | null;
  allocatable?: number | null;
}

/** What is used or requested on a Node, against what it can allocate. The two stand side by side, so one has the total. */
export function Usage({ of, side, amount, allocatable }: Props): JSX.Element {
  if (!allocatable) return <>–</>;
  const { name, size, format } = UNITS[of];
  const total = `${format.format(allocatable / size)} ${name}`;
  if (amount == null) return <small>{side === 'used' ? '–' : `? of ${total}`}</small>;
  return (
    <span class="usage">
      <meter aria-label={`${of} ${side}`} value={amount / allocatable} low={0.75} high={0.9} optimum={0} />
      <small>
        {format.format(amount / size)} {side === 'used' ? name : `of ${total}`}
      </small>
    </span>
  );
}

/** Says why use is not shown, if it is not. Many clusters have no metrics API, so this is no alarm. */
export function UseNote({ answer }: { answer: Answer<unknown> }): JSX.Element | null {
  const scope = useContext(CurrentScope);
  const warnings = (answer.extensions?.warnings ?? []).map((message) => ({
    message,
    extensions: { cluster: /^Cluster "(.*?)": /.exec(message)?.[1] },
  }));
  const refusals = (answer.errors ?? []).filter(({ path }) => /Used$/.test(String(path?.at(-1))));
  const problems = distinctProblems({ data: answer.data, errors: [...warnings, ...refusals] });
  if (!scope || problems.length === 0) return null;
  return (
    <p class="footnote">
      {problems.map(({ message, clusters }) => (
        <small key={message}>
          {scope.several && clusters.length > 0 && `In ${clusters.map(scope.labelOf).join(', ')}: `}
          {message}{' '}
        </small>
      ))}
    </p>
  );
}
