/** A set's run as plain text, for the log of a CI job. */
import type { Run } from '../../engine/runs/run.ts';

type Shown = Pick<Run, 'objects' | 'warnings'>;

/** The diffs, a table of the objects, and last the verdict, where a reader of the log looks first. */
export function setTable({ objects = [], warnings = [] }: Shown, verdict: string): string {
  const hasClusters = new Set(objects.map(({ cluster }) => cluster)).size > 1;
  const rows = [
    ['CLUSTER', 'ACTION', 'PHASE', 'RESOURCE', 'NAMESPACE', 'NAME', 'MESSAGE'],
    ...objects.map(({ cluster, action, phase, resource, namespace = '-', name, message = '' }) =>
      [cluster, action, phase, resource, namespace, name, message].map(oneLine),
    ),
  ].map((row) => row.slice(hasClusters ? 0 : 1));
  const widths =
    rows[0]?.map((_, column) => rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0)) ?? [];
  const line = (row: string[]): string =>
    row
      .map((cell, column) => (column < row.length - 1 ? cell.padEnd(widths[column] ?? 0) : cell))
      .join('  ')
      .trimEnd();
  const diffs = objects.flatMap(({ cluster, diff }) =>
    diff ? (hasClusters ? `# ${oneLine(cluster)}\n` : '') + diff : [],
  );
  const counts = new Map<string, number>();
  for (const { action } of objects) counts.set(action, (counts.get(action) ?? 0) + 1);
  const summary = [...counts].map(([action, count]) => `${count} ${action}`).join(', ');
  const ending = [...warnings.map((text) => `Warning: ${text}`), summary, verdict].filter(Boolean).map(oneLine);
  return [...diffs, `${rows.map(line).join('\n')}\n`, `${ending.join('\n')}\n`].join('\n');
}

/** A message can hold a pod's last words. CI systems obey commands at the start of a line, and terminals obey escapes. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ').trim();
}
