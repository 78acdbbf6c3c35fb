import { render } from 'preact';
import { connect, useConnection } from './api/connection.ts';
import { GitJobs } from './gitjobs/GitJobs.tsx';
import { Nodes } from './nodes/Nodes.tsx';
import { Header } from './ui/Header.tsx';
import { Notice } from './ui/Notice.tsx';
import { SignIn } from './ui/SignIn.tsx';

function Dashboard() {
  const connection = useConnection();
  if (connection.state === 'signed out') return <SignIn refusal={connection} />;
  return (
    <>
      <Header state={connection.state} />
      <main data-connection={connection.state}>
        {connection.state === 'disconnected' && (
          <Notice tone="bad" title="The gateway cannot be reached">
            Nothing below is being updated. Reconnecting…
          </Notice>
        )}
        {connection.state === 'paused' && (
          <Notice tone="warn" title="Updates are paused">
            {connection.reason}
          </Notice>
        )}
        <GitJobs />
        <Nodes />
      </main>
    </>
  );
}

render(<Dashboard />, document.body);
connect();
