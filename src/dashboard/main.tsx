import type { JSX } from 'preact';
import { GitJobs } from './gitjobs/GitJobs.tsx';
import { Nodes } from './nodes/Nodes.tsx';
import { startPage } from './startPage.tsx';
import { guardClicks } from './ui/clickGuard.ts';
import { Header } from './ui/Header.tsx';
import { ConnectionNotice } from './ui/Notice.tsx';
import { Reports } from './ui/Reports.tsx';
import { Picker } from './view/Picker.tsx';
import { ALL, CurrentScope, type Scope, useScope } from './view/scope.ts';

function Dashboard(): JSX.Element {
  const scope = useScope();
  return (
    <CurrentScope.Provider value={scope}>
      <Header link={{ href: 'graphql', text: 'GraphiQL' }}>{scope?.several && <ClusterPicker scope={scope} />}</Header>
      <main class="lists">
        <ConnectionNotice />
        {scope ? (
          <>
            <GitJobs scope={scope} />
            <Nodes scope={scope} />
          </>
        ) : (
          <p class="placeholder">Loading…</p>
        )}
      </main>
      <Reports />
    </CurrentScope.Provider>
  );
}

function ClusterPicker({ scope }: { scope: Scope }): JSX.Element {
  const clusters = scope.served.map(({ name, reachable }) => ({
    value: name,
    label: scope.labelOf(name) + (reachable ? '' : ' (unreachable)'),
  }));
  const options = [{ value: ALL, label: 'All clusters' }, ...clusters];
  return <Picker label="Cluster" parameter="cluster" value={scope.chosen} options={options} />;
}

guardClicks();
startPage(Dashboard, document.body);
