import { SECRETS } from '../kube/builtins.ts';
import { type ResourceRef, resourceName } from '../kube/object.ts';

type Named = Pick<ResourceRef, 'group' | 'plural'>;

/** The kinds that `--resources` or `--writable` names: `all`, `services`, `*.cert-manager.io`, `jobs.v1.batch`. */
export class Selection {
  readonly entries: readonly string[];

  constructor(entries: readonly string[] = []) {
    this.entries = entries.map((entry) => entry.toLowerCase());
    const wrong = this.entries.find((entry) => !/^(\*(?=\.)|[a-z0-9-]+)(\.[a-z0-9-]+)*$/.test(entry));
    if (wrong !== undefined) {
      throw new Error(`"${wrong}" names no kind. Write all, services, deployments.apps or *.cert-manager.io.`);
    }
  }

  /** The version to serve, given the kind's versions in order of preference; undefined if it is not selected. */
  versionOf(ref: Named, versions: readonly string[]): string | undefined {
    const named = versions.find((version) => this.entries.includes(versioned(ref, version)));
    return named ?? (this.entries.some((entry) => matches(entry, ref)) ? versions[0] : undefined);
  }

  includes(ref: ResourceRef): boolean {
    return this.versionOf(ref, [ref.version]) !== undefined;
  }

  /** Whether any kind of this group could be selected. */
  touches(group: string): boolean {
    return this.entries.some((entry) => {
      if (entry === 'all') return true;
      if (entry.startsWith('*.')) return `.${group}`.endsWith(entry.slice(1));
      return group ? entry.endsWith(`.${group}`) : /^[^.]+(\.v1)?$/.test(entry);
    });
  }

  /** The entries that name none of these kinds. */
  unmatched(refs: readonly ResourceRef[]): string[] {
    return this.entries.filter(
      (entry) => !refs.some((ref) => matches(entry, ref) || entry === versioned(ref, ref.version)),
    );
  }
}

/** Whether an entry of a selection stands for whatever kinds there are, as opposed to naming one. */
export function isPattern(entry: string): boolean {
  return entry === 'all' || entry.startsWith('*.');
}

export function isSecret(ref: Named): boolean {
  return ref.group === SECRETS.group && ref.plural === SECRETS.plural;
}

function versioned({ plural, group }: Named, version: string): string {
  return resourceName({ plural: `${plural}.${version}`, group });
}

function matches(entry: string, ref: Named): boolean {
  if (entry === 'all') return !isSecret(ref);
  return entry.startsWith('*.') ? resourceName(ref).endsWith(entry.slice(1)) : entry === resourceName(ref);
}
