import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

const UNITS = Object.entries({ d: 86_400, h: 3600, m: 60 });

/** How long ago, in kubectl's manner. */
export function Age({ since }: { since: string }): JSX.Element {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, (Date.now() - Date.parse(since)) / 1000);
  const [unit, size] = UNITS.find(([, each]) => seconds >= 2 * each) ?? ['s', 1];
  return (
    <time dateTime={since} title={since}>
      {Math.floor(seconds / size)}
      {unit}
    </time>
  );
}
