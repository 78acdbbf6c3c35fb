// The results as a Markdown table, each beside its target.
const number = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
const perSecond = (value) => `${number(value)}/s`;
const ms = (value) => `${number(value)} ms`;
const mb = (value) => `${number(value)} MiB`;

const atLeast = (ratio, target) => [`${number(ratio)}×`, `≥ ${target}×`, ratio >= target];
const atMost = (ratio, target) => [`${number(ratio)}×`, `≤ ${target}×`, ratio <= target];
const within = (value, target, unit) => ['', `≤ ${unit(target)}`, value <= target];

const COALESCING_MS = 50;
/** What "about the same" and "flat" are taken to mean. */
const SAME = 1.5;
const FLAT = 1.1;

export function report({ start, empty, tenth, full, page, filtered, all, failed, live, stalls, soak }) {
  const growth = ({ rssMb }) => rssMb - empty.rssMb;
  const settled = soak.rssMb[Math.min(2, soak.rssMb.length - 1)];
  const rows = [
    [
      'A page of 50 Nodes',
      perSecond(page.ours),
      `Mesh ${perSecond(page.mesh)}; API server ${perSecond(page.apiServer)}`,
      atLeast(page.ours / page.mesh, 80),
    ],
    [
      'The same, beside the floor',
      perSecond(page.ours),
      `node:http ${perSecond(page.floor)}`,
      atLeast(page.ours / page.floor, 0.5),
    ],
    [
      'With a filter that never repeats',
      perSecond(filtered.ours),
      `Mesh ${perSecond(filtered.mesh)}`,
      atLeast(filtered.ours / filtered.mesh, 30),
    ],
    ['All 5,000 Nodes, after a change', ms(all.ours), `Mesh ${ms(all.mesh)}`, atLeast(all.mesh / all.ours, 30)],
    [
      'Newest 50 failed GitJobs, with counts',
      ms(failed.ours),
      `API server and client ${ms(failed.apiServer)}`,
      atLeast(failed.apiServer / failed.ours, 100),
    ],
    [
      '1,000 subscribers: p99 from write to delivery',
      ms(live.ours),
      `1,000 watches ${ms(live.apiServer)}`,
      within(live.ours, live.apiServer + COALESCING_MS, ms),
    ],
    ['Upstream watches that they add', `${live.added}`, '', within(live.added, 0, String)],
    ['Start to ready, all kinds', ms(start.ours), `Mesh ${ms(start.mesh)}`, atMost(start.ours / start.mesh, 0.5)],
    ['RSS growth with all cached', mb(growth(full)), `JSON ${mb(full.jsonMb)}`, atMost(growth(full) / full.jsonMb, 2)],
    [
      `RSS in minute ${soak.rssMb.length} of the soak`,
      mb(soak.rssMb.at(-1)),
      `minute 3 ${mb(settled)}`,
      atMost(soak.rssMb.at(-1) / settled, FLAT),
    ],
    [
      'Ten times the objects: sync',
      ms(full.syncMs),
      `a tenth ${ms(tenth.syncMs)}`,
      atMost(full.syncMs / tenth.syncMs, 12),
    ],
    ['… RSS growth', mb(growth(full)), `a tenth ${mb(growth(tenth))}`, atMost(growth(full) / growth(tenth), 12)],
    [
      '… cost of a page, not reused',
      perSecond(full.page),
      `a tenth ${perSecond(tenth.page)}`,
      atMost(tenth.page / full.page, SAME),
    ],
    [
      '… cost of a get, not reused',
      perSecond(full.get),
      `a tenth ${perSecond(tenth.get)}`,
      atMost(tenth.get / full.get, SAME),
    ],
    [
      '… CPU for one event',
      ms(full.eventMs),
      `a tenth ${ms(tenth.eventMs)}`,
      atMost(full.eventMs / tenth.eventMs, SAME),
    ],
    ['Longest stall while 50,000 pods are listed', ms(stalls.list), '', within(stalls.list, 100, ms)],
    ['… during a schema reload and relist', ms(stalls.reload), '', within(stalls.reload, 100, ms)],
  ];
  return [
    '| Work | kubegate | Beside | Ratio | Target | Met |',
    '| --- | --- | --- | --- | --- | --- |',
    ...rows.map(
      ([work, ours, beside, [ratio, target, met]]) =>
        `| ${[work, ours, beside, ratio, target, met ? 'yes' : '**no**'].join(' | ')} |`,
    ),
    '',
    `Runaway queries were refused in ${stalls.refusals.map(ms).join(', ')}, and held up another request for ${ms(stalls.refusing)} at most.`,
    `The soak made ${number(soak.queries)} queries and ${number(soak.connections)} connections with ${number(soak.tokens)} tokens.`,
    `Its RSS by minute, in MiB: ${soak.rssMb.map(Math.round).join(', ')}.`,
  ].join('\n');
}
