/**
 * The shell scripts that run git, in the controller and in a pod's clone container. They share one set-up, so a
 * repository that a poll can read, a pod can too. They are POSIX sh, and take all that a user wrote from variables and
 * arguments, which the shell never parses. No credential is ever on a command line: printf is built into the shell.
 */
import type { Settings } from '../settings.ts';
import type { Source } from './source.ts';

const PRIVATE_HOME = String.raw`set -e
umask 077
HOME=$(mktemp -d)
export HOME GIT_CONFIG_NOSYSTEM=1 GIT_TERMINAL_PROMPT=0 GIT_ALLOW_PROTOCOL=http:https:ssh:git
printf '[safe]\ndirectory = *\n' >"$HOME/.gitconfig"
`;

/** Each credential is tied to $GITJOB_ORIGIN. Git would send a header on to another host, so a token follows no redirect. */
const HTTP_SET_UP = String.raw`if [ -n "$GITJOB_USERNAME$GITJOB_PASSWORD" ]; then
  cat >>"$HOME/.gitconfig" <<END
[credential "$GITJOB_ORIGIN"]
helper = !sh \"\$HOME/credentials\"
END
  cat >"$HOME/credentials" <<'END'
[ -n "$GITJOB_USERNAME" ] || GITJOB_USERNAME=$GITJOB_URL_USERNAME
printf 'username=%s\npassword=%s\n' "$(printf %s "$GITJOB_USERNAME")" "$GITJOB_PASSWORD"
END
fi
if [ -n "$GITJOB_BEARER_TOKEN" ]; then
  printf '[http "%s"]\nfollowRedirects = false\nextraHeader = "Authorization: Bearer %s"\n' "$GITJOB_ORIGIN" \
    "$(printf %s "$GITJOB_BEARER_TOKEN" | tr -d '\r\n"\\')" >>"$HOME/.gitconfig"
fi
if [ -n "$GITJOB_CLIENT_CERT" ]; then
  printf '%s\n%s\n' "$GITJOB_CLIENT_CERT" "$GITJOB_CLIENT_KEY" >"$HOME/client.pem"
  printf '[http "%s"]\nsslCert = ~/client.pem\n' "$GITJOB_ORIGIN" >>"$HOME/.gitconfig"
fi
if [ -n "$GITJOB_CA_BUNDLE$GITJOB_SECRET_CA" ]; then
  export GIT_SSL_CAINFO="$HOME/ca.pem"
  printf '%s\n%s\n' "$GITJOB_CA_BUNDLE" "$GITJOB_SECRET_CA" >"$GIT_SSL_CAINFO"
  cat /etc/ssl/certs/ca-certificates.crt >>"$GIT_SSL_CAINFO" 2>/dev/null || true
fi
`;

/** ssh skips a key that has a passphrase, and then says only "Permission denied", so that is found out beforehand. */
const SSH_SET_UP = String.raw`printf '%s\n' "$GITJOB_SSH_KEY" | tr -d '\r' >"$HOME/key"
if [ -n "$GITJOB_SSH_KEY" ] && ssh-keygen -y -P '' -f "$HOME/key" 2>&1 | grep -q 'incorrect passphrase'; then
  printf '%s\n' "$GITJOB_PASSPHRASE" | ssh-keygen -p -N '' -f "$HOME/key" >/dev/null 2>&1 || {
    echo "The SSH key has a passphrase. Put it in the Secret under the key password, or use a key that has none." >&2
    exit 1
  }
fi
printf '%s\n' "$GITJOB_KNOWN_HOSTS" >"$HOME/known_hosts"
if [ -n "$GITJOB_ANY_HOST_KEY" ] && [ -z "$GITJOB_KNOWN_HOSTS" ]; then strict=no; else strict=yes; fi
export GIT_SSH_VARIANT=ssh GIT_SSH_COMMAND="ssh -F /dev/null -i '$HOME/key' -o IdentitiesOnly=yes \
  -o IdentityAgent=none -o BatchMode=yes -o LogLevel=ERROR -o StrictHostKeyChecking=$strict \
  -o GlobalKnownHostsFile=/dev/null -o 'UserKnownHostsFile=\"$HOME/known_hosts\"'"
`;

const SET_UP = PRIVATE_HOME + HTTP_SET_UP + SSH_SET_UP;

/** Lists the refs that match its arguments. */
export const LIST_REFS_SCRIPT = `${SET_UP}exec git ls-remote -- "$GITJOB_REPO" "$@"\n`;

/** The exit code with which `REV_PARSE_SCRIPT` says that it fetched the history, and the revision is not in it. */
export const UNKNOWN_REVISION = 44;
/** In the shell's blocks of 512 bytes: 128 MiB. A server that cannot filter sends the whole repository. */
const MAX_HISTORY_BLOCKS = 262_144;

/** Fetches the commits without their files, and prints the hash of revision $1. $2 is a commit that no branch may have. */
export const REV_PARSE_SCRIPT = `${SET_UP}ulimit -f ${MAX_HISTORY_BLOCKS}
git clone --quiet --bare --filter=tree:0 -- "$GITJOB_REPO" history
cd history
[ -z "$2" ] || git fetch --quiet origin "$2"
git rev-parse --verify "$1^{commit}" || exit ${UNKNOWN_REVISION}
`;

/** In the checkout: a git configuration under which any user may work there, although another owns it. */
export const SHARED_GIT_CONFIG = '.git/shared.gitconfig';

/** Checks out `$COMMIT` into the working directory. It can be repeated, as a pod that restarts on failure does. */
export const CLONE_SCRIPT = String.raw`${SET_UP}umask 000
[ -d .git ] || git clone --quiet --no-checkout -- "$GITJOB_REPO" .
git cat-file -e "$COMMIT^{commit}" 2>/dev/null || git fetch --quiet origin "$COMMIT"
git checkout --quiet --force --detach "$COMMIT^{commit}"
[ -n "$GITJOB_NO_SUBMODULES" ] || git submodule --quiet update --init --recursive
printf '[include]\npath = /etc/gitconfig\n[safe]\ndirectory = *\n' >${SHARED_GIT_CONFIG}
echo "Checked out $(git rev-parse HEAD)"
`;

/** The scripts' variables that are no secret. `credentials.ts` has the rest. */
export function sourceEnv(
  { url, origin, username, secretName, caBundle, insecure }: Source,
  { strictHostKeys }: Pick<Settings, 'strictHostKeys'>,
): Record<string, string> {
  return {
    GITJOB_REPO: url,
    ...(origin && { GITJOB_ORIGIN: origin }),
    // With no Secret, the URL's user name is of no use unless it is a token, and a token must not be copied into Jobs.
    ...(username && secretName && { GITJOB_URL_USERNAME: username }),
    ...(caBundle && { GITJOB_CA_BUNDLE: caBundle }),
    ...(insecure && { GIT_SSL_NO_VERIFY: 'true' }),
    ...(!strictHostKeys && { GITJOB_ANY_HOST_KEY: 'true' }),
  };
}
