import type { Source } from './source.ts';

/**
 * The poll and the clone step share this set-up, so a repository that one can read, the other can too. It is POSIX sh,
 * and takes all that a user wrote from environment variables, which the shell never parses.
 */
const SET_UP = String.raw`set -e
umask 077
HOME=$(mktemp -d)
export HOME GIT_CONFIG_NOSYSTEM=1 GIT_TERMINAL_PROMPT=0 GIT_ALLOW_PROTOCOL=http:https:ssh:git
printf '[safe]\ndirectory = *\n' >"$HOME/.gitconfig"
if [ -n "$GITJOB_USERNAME$GITJOB_PASSWORD" ]; then
  cat >>"$HOME/.gitconfig" <<END
[credential "$GITJOB_ORIGIN"]
helper = !sh \"\$HOME/credentials\"
END
  cat >"$HOME/credentials" <<'END'
printf 'username=%s\npassword=%s\n' "$(printf %s "$GITJOB_USERNAME")" "$GITJOB_PASSWORD"
END
fi
if [ -n "$GITJOB_CA_BUNDLE" ]; then
  export GIT_SSL_CAINFO="$HOME/ca.pem"
  printf '%s\n' "$GITJOB_CA_BUNDLE" >"$GIT_SSL_CAINFO"
  cat /etc/ssl/certs/ca-certificates.crt >>"$GIT_SSL_CAINFO" 2>/dev/null || true
fi
printf '%s\n' "$GITJOB_SSH_KEY" | tr -d '\r' >"$HOME/key"
printf '%s\n' "$GITJOB_KNOWN_HOSTS" >"$HOME/known_hosts"
if [ -n "$GITJOB_KNOWN_HOSTS" ]; then strict=yes; else strict=no; fi
export GIT_SSH_VARIANT=ssh GIT_SSH_COMMAND="ssh -F /dev/null -i '$HOME/key' -o IdentitiesOnly=yes \
  -o IdentityAgent=none -o BatchMode=yes -o LogLevel=ERROR -o StrictHostKeyChecking=$strict \
  -o GlobalKnownHostsFile=/dev/null -o 'UserKnownHostsFile=\"$HOME/known_hosts\"'"
`;

/** Lists the refs that its arguments name. */
export const POLL_SCRIPT = `${SET_UP}exec git ls-remote -- "$GITJOB_REPO" "$@"\n`;

/** In the checkout: a git configuration under which any user may work there, although another owns it. */
export const SHARED_GIT_CONFIG = '.git/shared.gitconfig';

/** Checks out `$COMMIT` into the working directory. It can be repeated, as a pod that restarts on failure does. */
export const CLONE_SCRIPT = String.raw`${SET_UP}umask 000
[ -d .git ] || git clone --quiet --no-checkout -- "$GITJOB_REPO" .
git cat-file -e "$COMMIT^{commit}" 2>/dev/null || git fetch --quiet origin "$COMMIT"
git checkout --quiet --force --detach "$COMMIT^{commit}"
git submodule --quiet update --init --recursive
printf '[include]\npath = /etc/gitconfig\n[safe]\ndirectory = *\n' >${SHARED_GIT_CONFIG}
echo "Checked out $(git rev-parse HEAD)"
`;

/** The scripts' variables that are no secret. */
export function sourceEnv({ url, origin, caBundle, insecure }: Source): Record<string, string> {
  return {
    GITJOB_REPO: url,
    ...(origin && { GITJOB_ORIGIN: origin }),
    ...(caBundle && { GITJOB_CA_BUNDLE: caBundle }),
    ...(insecure && { GIT_SSL_NO_VERIFY: 'true' }),
  };
}

/** The scripts' variables that come from the Secret, each with its key there. */
export function secretKeys({ transport, secretName }: Source): Record<string, string> {
  if (!secretName) return {};
  return transport === 'ssh'
    ? { GITJOB_SSH_KEY: 'ssh-privatekey', GITJOB_KNOWN_HOSTS: 'known_hosts' }
    : { GITJOB_USERNAME: 'username', GITJOB_PASSWORD: 'password' };
}
