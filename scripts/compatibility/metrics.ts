/** The metrics and labels of a released scrape that the current scrape lacks, after the same requests. */
export function metricBreaks(releasedScrape: string, currentScrape: string): string[] {
  const current = factsIn(currentScrape);
  return [...factsIn(releasedScrape)].filter((fact) => !current.has(fact)).map((fact) => `No longer true: ${fact}.`);
}

/** Of kubegate's own metrics: each one's type, the labels of its samples, and its histogram's buckets. */
function factsIn(scrape: string): Set<string> {
  const types = [...scrape.matchAll(/^# TYPE (kubegate_\w+) (\w+)/gm)].map(([, name, type]) => `${name} is a ${type}`);
  const labels = [...scrape.matchAll(/^(kubegate_\w+)\{(.*)\}/gm)].flatMap(([, name, pairs = '']) =>
    [...pairs.matchAll(/(\w+)="([^"]*)"/g)].map(([, label, value]) =>
      // Dashboards select by these two labels' values. The others' depend on what happened during the run.
      label === 'le' || label === 'route' ? `${name} has ${label}="${value}"` : `${name} has the label ${label}`,
    ),
  );
  return new Set([...types, ...labels]);
}
