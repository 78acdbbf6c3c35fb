// The results as Markdown tables, each figure beside its target. A part that was not run has no rows.
const number = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
const perSecond = (value) => `${number(value)}/s`;
const ms = (value) => `${number(value)} ms`;
const mb = (value) => `${number(value)} MiB`;

const judged = (text, met) => (met ? text : `**${text}: missed**`);
const atLeast = (ratio, target) => [`${number(ratio)}×`, judged(`≥ ${target}×`, ratio >= target)];
const atMost = (ratio, target) => [`${number(ratio)}×`, judged(`≤ ${target}×`, ratio <= target)];
const within = (value, target, unit) => ['', judged(`≤ ${unit(target)}`, value <= target)];

const COALESCING_MS = 50;
/** What "flat" is taken to mean. */
const FLAT = 1.1;

function table(title, heads, rows) {
  const line = (cells) => `| ${cells.flat().join(' | ')} |`;
  const present = rows.filter(Boolean);
  return present.length === 0
    ? []
    : [`### ${title}`, '', line(heads), line(heads.map(() => '---')), ...present.map(line), ''];
}

const BESIDE = ['Work', 'kubegate', 'Beside', 'Ratio', 'Target'];

const SCREENS = [
  ['podsByRestarts', "Pods by restarts, with count, groups and each one's zone", 0.5],
  ['nodeLoad', 'Nodes with requested CPU and pod count', 0.5],
  ['nodesFiltered', 'Nodes filtered, sorted and grouped; the filter never repeats', 0.1],
  ['podsByName', 'Pods by a piece of their name that never repeats, newest first', 0.03],
  ['gzip', 'The plain page with gzip', 0.8],
  ['rest', 'The plain page from REST', 0.7],
];

function screens({ tenth, full }) {
  const sizes = Object.entries({ 'Full size': full?.screens, 'A tenth': tenth?.screens }).filter(([, rates]) => rates);
  if (sizes.length === 0) return [];
  const row = (work, read, against, target, of = 'plain') => {
    const shares = sizes.map(([, rates]) => read(rates) / rates[against]);
    const cells = sizes.map(([, rates], index) => `${perSecond(read(rates))} (${number(shares[index])})`);
    return [work, cells, judged(`≥ ${target} of ${of}`, Math.min(...shares) >= target)];
  };
  const manual = Object.keys(sizes[0][1].manual).map((name) => [
    `\`${name}\``,
    sizes.flatMap(([, { manual }]) => [perSecond(manual[name].rate), ms(manual[name].firstMs)]),
  ]);
  return [
    ...table(
      'Screens',
      ['Work', ...sizes.map(([name]) => `${name} (share)`), 'Target'],
      [
        row(
          "A sorted, counted page of pods with each one's Node, no answer reused",
          (rates) => rates.podPageAfresh,
          'podPage',
          0.25,
          'the kept answer',
        ),
        row(
          '… as a generated client writes it, no answer reused',
          (rates) => rates.podPageGenerated,
          'podPageAfresh',
          0.7,
          'the row above',
        ),
        ...SCREENS.map(([key, work, target]) => row(work, (rates) => rates[key], 'plain', target)),
        row('The plain page: `nodes(first: 50)`', (rates) => rates.plain, 'floor', 0.6, '`node:http`'),
        row('… measured with `wrk`', (rates) => rates.plainByWrk, 'floorByWrk', 0.5, '`node:http`'),
      ],
    ),
    ...table("The manual's screens", ['Query', ...sizes.flatMap(([name]) => [name, 'First answer'])], manual),
  ];
}

function scale({ empty, tenth, full, lists, reloadMs, runaways, soak }) {
  const growth = ({ rssMb }) => rssMb - empty.rssMb;
  const sizes = Object.entries({ 'full size': full, 'a tenth': tenth }).filter(([, costs]) => costs);
  const both = tenth && full;
  const [settled, last] = [soak?.rssMb[Math.min(2, soak.rssMb.length - 1)], soak?.rssMb.at(-1)];
  return table('Size and change', BESIDE, [
    both && [
      'Pods by restarts at full size, no answer reused',
      perSecond(full.screens.podsByRestartsAfresh),
      `a tenth ${perSecond(tenth.screens.podsByRestartsAfresh)}`,
      atMost(tenth.screens.podsByRestartsAfresh / full.screens.podsByRestartsAfresh, 1.5),
    ],
    both && [
      'CPU for one pod change under that page',
      ms(full.eventMs),
      `a tenth ${ms(tenth.eventMs)}`,
      atMost(full.eventMs / tenth.eventMs, 1.5),
    ],
    ...sizes.map(
      ([
        name,
        {
          liveQueries: { live, none },
        },
      ]) => [`… under 200 live queries, ${name}`, ms(live), `under none ${ms(none)}`, atMost(live / none, 2)],
    ),
    lists && [
      `CPU for a page of pods at offset ${number(lists.offset)}`,
      ms(lists.far),
      `the first page ${ms(lists.first)}`,
      atMost(lists.far / lists.first, 5),
    ],
    lists && [
      '… sorted by restarts',
      ms(lists.sortedFar),
      `the first page ${ms(lists.sortedFirst)}`,
      atMost(lists.sortedFar / lists.sortedFirst, 5),
    ],
    lists && [
      `CPU for \`objects\` over ${lists.kinds} kinds`,
      ms(lists.objects),
      `their lists ${ms(lists.lists)}`,
      atMost(lists.objects / lists.lists, 1),
    ],
    ...sizes.map(([name, costs]) => [
      `RSS growth with all cached, ${name}`,
      mb(growth(costs)),
      `JSON ${mb(costs.jsonMb)}`,
      atMost(growth(costs) / costs.jsonMb, 1),
    ]),
    full && ['RSS at full size after all the screens', mb(full.busyRssMb), `empty ${mb(empty.rssMb)}`, '', ''],
    soak && [
      `RSS in minute ${soak.rssMb.length} of the soak`,
      mb(last),
      `minute 3 ${mb(settled)}`,
      atMost(last / settled, FLAT),
    ],
    both && [
      'Start until all is cached, full size',
      ms(full.syncMs),
      `a tenth ${ms(tenth.syncMs)}`,
      atMost(full.syncMs / tenth.syncMs, 12),
    ],
    full && ['Longest stall meanwhile', ms(full.stallMs), '', within(full.stallMs, 100, ms)],
    reloadMs && ['Longest stall during a schema reload, all kinds', ms(reloadMs), '', within(reloadMs, 100, ms)],
    runaways && [
      'Longest stall under five runaway queries',
      ms(runaways.stallMs),
      `slowest refusal ${ms(Math.max(...runaways.refusals))}`,
      within(runaways.stallMs, 100, ms),
    ],
  ]);
}

const STEVE_LISTS = {
  nodes: 'REST: a counted page of Nodes',
  nodesFiltered: '… filtered by a label and sorted',
  podsNewest: '… of the newest pods',
  podsByName: '… of pods by a piece of their name that never repeats',
};

function peers({ steve, page, filtered, all, failed, usage, live, start }) {
  const lists = Object.entries(steve ? STEVE_LISTS : {}).map(([key, work]) => [work, steve[key]]);
  return table('Beside others', BESIDE, [
    ...lists.map(([work, { ours, steve }]) => [
      work,
      perSecond(ours),
      `Steve ${perSecond(steve)}`,
      atLeast(ours / steve, 50),
    ]),
    steve && [
      'RSS after those',
      mb(steve.rssMb.ours),
      `Steve ${mb(steve.rssMb.steve)}`,
      atMost(steve.rssMb.ours / steve.rssMb.steve, 1),
    ],
    page && [
      'The plain page',
      perSecond(page.ours),
      `Mesh ${perSecond(page.mesh)}; API server ${perSecond(page.apiServer)}`,
      atLeast(page.ours / page.mesh, 80),
    ],
    filtered && [
      '… with a label selector that never repeats',
      perSecond(filtered.ours),
      `Mesh ${perSecond(filtered.mesh)}`,
      atLeast(filtered.ours / filtered.mesh, 30),
    ],
    all && [
      'All 5,000 Nodes after a change, the first time of asking',
      ms(all.ours.first),
      `\`JSON.stringify\` ${ms(all.ours.stringify)}; Mesh ${ms(all.mesh.first)}`,
      atMost(all.ours.first / all.ours.stringify, 3),
    ],
    all && ['… warm', ms(all.ours.warm), `Mesh ${ms(all.mesh.warm)}`, atLeast(all.mesh.warm / all.ours.warm, 30)],
    failed && [
      'Newest 50 failed GitJobs, with counts',
      ms(failed.ours),
      `API server and client ${ms(failed.apiServer)}`,
      atLeast(failed.apiServer / failed.ours, 100),
    ],
    usage && [
      'The busiest Nodes and their pods by usage, full size',
      ms(usage.ours),
      `fetching and parsing the metrics ${ms(usage.apiServer)}; the download alone ${ms(usage.download)}`,
      atMost(usage.ours / usage.apiServer, 1.5),
    ],
    live && [
      '1,000 subscribers: p99 from write to delivery',
      ms(live.ours),
      `1,000 watches ${ms(live.apiServer)}`,
      within(live.ours, live.apiServer + COALESCING_MS, ms),
    ],
    live && ['Watches that they add', `${live.added}`, '', within(live.added, 0, String)],
    start && [
      'Start to ready, all kinds',
      ms(start.ours),
      `Mesh ${ms(start.mesh)}`,
      atMost(start.ours / start.mesh, 0.5),
    ],
  ]);
}

function fleetAndRuns({ tenClusters, oneCluster, hundred, signIn, verdicts }) {
  const pages = Object.entries(
    tenClusters && oneCluster
      ? { reused: 'A page over ten clusters of 500 Nodes', afresh: '… with no answer reused' }
      : {},
  );
  return table('Clusters, sign-in and runs', BESIDE, [
    ...pages.map(([key, work]) => [
      work,
      perSecond(tenClusters[key]),
      `one of 5,000 ${perSecond(oneCluster[key])}`,
      atMost(oneCluster[key] / tenClusters[key], 2),
    ]),
    hundred && [
      'A page over 100 clusters',
      perSecond(hundred.rate),
      `one that is not reused takes ${ms(hundred.pageMs)}`,
      '',
      '',
    ],
    hundred && [
      'RSS for each idle cluster',
      mb(hundred.mbPerCluster),
      `100 of them ${mb(hundred.hundredMb)}`,
      within(hundred.mbPerCluster, 5, mb),
    ],
    signIn && [
      'The plain page with a JWT',
      perSecond(signIn.jwt),
      `with a token ${perSecond(signIn.token)}`,
      atLeast(signIn.jwt / signIn.token, 0.9),
    ],
    verdicts && [
      'From a status to its verdict, slowest of 40',
      ms(verdicts.worstMs),
      `median ${ms(verdicts.medianMs)}`,
      within(verdicts.worstMs, 100, ms),
    ],
    verdicts && [
      '… from the end of settling',
      ms(verdicts.settling.worstMs),
      `median ${ms(verdicts.settling.medianMs)}`,
      within(verdicts.settling.worstMs, 100, ms),
    ],
    verdicts && ['Watches that 1,000 open waits add', `${verdicts.added}`, '', within(verdicts.added, 0, String)],
  ]);
}

function applySets({ sets }) {
  if (!sets) return [];
  const { ours, kubectl, large, waitMs } = sets;
  const times = Object.entries({ first: '', again: ', again and unchanged' });
  return table('Apply sets', BESIDE, [
    ...times.map(([key, how]) => [
      `200 objects${how}`,
      ms(ours[key]),
      `kubectl ${ms(kubectl[key])}`,
      atMost(ours[key] / kubectl[key], 1),
    ]),
    ...times.map(([key, how]) => [
      `2,000 objects${how}`,
      ms(large[key]),
      `200 ${ms(ours[key])}`,
      atMost(large[key] / ours[key], 12),
    ]),
    ["Another caller's longest wait meanwhile", ms(waitMs), '', within(waitMs, 250, ms)],
  ]);
}

const FIRST_ANSWERS = {
  search: 'the first search',
  images: 'the first filter on `images`',
  restarts: 'the first page by restarts',
  unhealthy: 'the first page of unhealthy pods',
};

function largeFleets({ rights, million }) {
  const reviews = (count) => `${number(count)} reviews`;
  const fleets = Object.entries(rights ? { fleet: 'RBAC alone', webhook: 'a webhook' } : {});
  const firsts = Object.entries(million ? FIRST_ANSWERS : {});
  return table('Many namespaces and many pods, no answer reused', BESIDE, [
    rights && [
      `\`onlyPermitted\` with one namespace of ${rights.few}`,
      reviews(rights.one.reviews),
      ms(rights.one.ms),
      within(rights.one.reviews, 20, reviews),
    ],
    ...fleets.map(([key, authorizer]) => [
      `… of ${rights.many} in each of ${rights.clusters} clusters, with ${authorizer}`,
      reviews(rights[key].reviews),
      ms(rights[key].ms),
      '',
      'the answer',
    ]),
    million && [
      `${million.clusters} clusters of ${number(million.pods)} pods: CPU to fill the caches`,
      `${ms(million.fillCpuMs)}, in ${ms(million.fillMs)}`,
      `\`JSON.parse\` ${ms(million.parseMs)}`,
      atMost(million.fillCpuMs / million.parseMs, 1.8),
    ],
    ...firsts.map(([key, work]) => [
      `… ${work}`,
      ms(million.firstMs[key]),
      '',
      atMost(million.firstMs[key] / million.parseMs, 1 / 40),
    ]),
    million && ['… RSS after those', mb(million.rssMb), '', within(million.rssMb, 3072, mb)],
  ]);
}

export function report(results) {
  const { soak } = results;
  const soaked =
    soak &&
    `The soak made ${number(soak.queries)} queries and ${number(soak.connections)} connections with ${number(soak.tokens)} tokens. Its RSS by minute, in MiB: ${soak.rssMb.map(Math.round).join(', ')}.`;
  return [
    ...[screens, scale, peers, fleetAndRuns, applySets, largeFleets].flatMap((section) => section(results)),
    soaked ?? '',
  ].join('\n');
}
