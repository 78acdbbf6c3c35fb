// What can be known to be wrong with a form's value before it is sent. Kubernetes accepts most of these mistakes, and
// the GitJob would then fail later. Each check gets trimmed text that is not empty, and says what to change.

export type Check = (value: string) => string | undefined;

const LABEL = '[a-z0-9](?:[-a-z0-9]*[a-z0-9])?';

function kubernetesName(pattern: RegExp, characters: string, longest: number): Check {
  return (value) => {
    if (value.length > longest) return `Use at most ${longest} characters.`;
    if (!pattern.test(value)) return `Use only ${characters}, and start and end with a letter or a digit.`;
    return undefined;
  };
}

export const checkNamespace = kubernetesName(new RegExp(`^${LABEL}$`), 'lower-case letters, digits and "-"', 63);

export const checkName = kubernetesName(
  new RegExp(`^${LABEL}(?:\\.${LABEL})*$`),
  'lower-case letters, digits, "-" and "."',
  253,
);

export function checkRepository(value: string): string | undefined {
  if (/\s/.test(value)) return 'A repository address has no spaces.';
  if (/^(\w+:\/\/)?[^/@:[]*:[^/]*@/.test(value)) return 'Leave the password out, and put it in a Git Secret.';
  if (/^(https?|ssh|git):\/\/[^/?#]+(\/[^?#]*)?$/i.test(value)) return undefined;
  // As scp spells it: user@host:path.
  if (/^[^/:-][^/:]*:(?![:-]|\/\/)./.test(value) && !/^(file|https?|ssh):/i.test(value)) return undefined;
  const example = /^[\w.-]+\/[^?#]+$/.test(value) ? `https://${value}` : 'https://git.example/site.git';
  return `Give the address that you would clone, such as ${example} or git@git.example:site.git.`;
}

/** The rules of `git check-ref-format`, for a branch, a tag or a commit. */
export function checkReference(value: string): string | undefined {
  if (/\s/.test(value)) return 'Git allows no spaces in a name.';
  const [illegal] = /\.\.|\/\/|@\{|\/\.|\.lock(?=\/|$)|[~^:?*[\\\p{Cc}]|^[-/.]|[/.]$|^@$/u.exec(value) ?? [];
  return illegal && `Git does not allow "${illegal}" at that place in a name.`;
}

/** A name, and then any steps back from it, as in `main~2`. `@` is git's short form of HEAD. */
export function checkRevision(value: string): string | undefined {
  const name = value.replace(/(?<=.)(?:[~^]\d*|\^\{(?:commit)?\})+$/, '');
  return name === '@' ? undefined : checkReference(name);
}

const COMPONENT = '[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*';
const REGISTRY = String.raw`(?:[A-Za-z0-9.-]+|\[[a-fA-F0-9:]+\])(?::\d+)?`;
/** The grammar of an OCI image reference. */
const IMAGE = new RegExp(
  String.raw`^(?:${REGISTRY}/)?${COMPONENT}(?:/${COMPONENT})*(?::\w[\w.-]{0,127})?(?:@\w+:[a-fA-F0-9]{32,})?$`,
);

export function checkImage(value: string): string | undefined {
  if (IMAGE.test(value)) return undefined;
  return 'Give an image such as alpine:3.22 or registry.example/team/app:1.4, with a lower-case name and no spaces.';
}
