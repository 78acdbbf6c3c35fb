import type { TargetedSubmitEvent } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { signIn } from '../api/connection.ts';

/** `refusal` is a new object each time that a token is refused. */
export function SignIn({ refusal }: { refusal: { rejected: boolean } }) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (refusal.rejected) input.current?.select();
    input.current?.focus();
  }, [refusal]);

  function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    // A token that is copied from a terminal or a header comes with line breaks, or with its scheme.
    signIn((input.current?.value ?? '').replace(/^\s*bearer\s|\s/gi, ''));
  }

  return (
    <main class="sign-in">
      <form onSubmit={submit}>
        <img src="icon.svg" alt="" width={40} height={40} />
        <h1>Sign in to kubegate</h1>
        <p>
          You will see and do what this token's RBAC allows. It is kept in this tab only. For a service account, run{' '}
          <code>kubectl create token NAME</code>.
        </p>
        <label>
          Kubernetes token
          <input ref={input} type="password" autocomplete="off" required aria-invalid={refusal.rejected} />
        </label>
        {refusal.rejected && (
          <p role="alert" class="field-error">
            The cluster did not accept the token. It may have expired.
          </p>
        )}
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}
