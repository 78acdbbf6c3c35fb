import type { JSX, TargetedSubmitEvent } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { BASE, dashboardOf } from '../api/addresses.ts';
import { type SignedOut, signIn } from '../api/connection.ts';
import { useAddress } from '../view/address.ts';
import { ALL } from '../view/scope.ts';
import { explain, type LoginSettings, loginSettings, startLogin } from './provider.ts';

const RETRY_MS = 3000;

export function SignIn({ connection }: { connection: SignedOut }): JSX.Element {
  const settings = useLoginSettings();
  const [providerProblem, setProviderProblem] = useState<string | undefined>(undefined);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (connection.problem) input.current?.select();
    input.current?.focus();
  }, [connection.problem]);

  function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    setProviderProblem(undefined);
    // A token that is copied from a terminal or a header comes with line breaks, or with its scheme.
    signIn((input.current?.value ?? '').replace(/^\s*bearer\s|\s/gi, ''));
  }

  const login = (to: LoginSettings): Promise<void> =>
    startLogin(to).catch((error) => setProviderProblem(`The sign-in failed: ${explain(error)}`));
  const problem = providerProblem ?? connection.problem;
  return (
    <main class="sign-in">
      <form onSubmit={submit}>
        <img src="icon.svg" alt="" width={40} height={40} />
        <h1>Sign in to kubegate</h1>
        <p class="quiet">You will see and do what your RBAC allows. The sign-in lasts for this tab only.</p>
        {settings && (
          <>
            <button type="button" class="primary" onClick={() => login(settings)}>
              Sign in
            </button>
            <p class="divider">through {new URL(settings.issuer).host}, or</p>
          </>
        )}
        <label>
          Kubernetes token
          <input ref={input} type="password" autocomplete="off" required />
        </label>
        <small>
          For a service account, run <code>kubectl create token NAME</code>.
        </small>
        <LinkedCluster />
        {problem && (
          <p role="alert" class="field-error">
            {problem}
          </p>
        )}
        <button type="submit" class={settings ? undefined : 'primary'}>
          {connection.checking ? 'Checking…' : 'Use token'}
        </button>
      </form>
    </main>
  );
}

/** A token goes to the home cluster alone. Whoever wrote a link must not decide which that is, so the user has to. */
function LinkedCluster(): JSX.Element | null {
  const address = useAddress();
  const cluster = address.get('in') ?? address.get('cluster');
  if (!cluster || cluster === ALL || dashboardOf(cluster) === BASE.href) return null;
  return (
    <small>
      This link is about one cluster. <a href={dashboardOf(cluster) + location.hash}>Use a token for {cluster}</a>
    </small>
  );
}

/** Asks until the gateway answers. */
function useLoginSettings(): LoginSettings | undefined {
  const [settings, setSettings] = useState<LoginSettings | undefined>(undefined);
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    loginSettings().then(setSettings, () => setTimeout(() => setAttempt(attempt + 1), RETRY_MS));
  }, [attempt]);
  return settings;
}
