import { createHash } from 'node:crypto';
import { own } from '../kube/object.ts';
import { BASELINE } from './baseline.ts';

/** `cert-manager.io` becomes `CertManagerIo`; capitals inside a word stay. */
export function pascalCase(text: string): string {
  return text
    .split(/[^A-Za-z0-9]+/)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join('');
}

/** `NodePool` becomes `nodePool`, `CSINode` becomes `csiNode`. */
export function lowerFirstWord(name: string): string {
  return name.replace(/^[A-Z]+?(?=[A-Z][a-z]{2}|s?$|[^A-Z])/, (word) => word.toLowerCase());
}

/** A printer column's heading as a field: `Ready` is `ready`, `UP-TO-DATE` is `upToDate`. */
export function camelCase(heading: string): string {
  const words = heading.split(/[^A-Za-z0-9]+/).map((word) => (word === word.toUpperCase() ? word.toLowerCase() : word));
  return legalName(lowerFirstWord(pascalCase(words.join(' '))));
}

/** `internalIP` becomes `INTERNAL_IP`. */
export function constantCase(name: string): string {
  return name.replace(/([a-z0-9])([A-Z])/g, '$1_$2').toUpperCase();
}

/** The nearest GraphQL name: illegal characters become `_`, and it starts with neither a digit nor `__`. */
export function legalName(text: string): string {
  return text
    .replace(/\W/g, '_')
    .replace(/^(?=\d|$)/, '_')
    .replace(/^_+/, '_');
}

/** The plural with the Kind's capitals: `NetworkPolicy` and `networkpolicies` give `NetworkPolicies`. */
export function pluralOf(kind: string, plural: string): string {
  let common = 0;
  while (common < kind.length && kind[common]?.toLowerCase() === plural[common]) common++;
  const name = pascalCase(kind.slice(0, common) + plural.slice(common));
  return name === pascalCase(kind) ? `${name}List` : name;
}

/** `io.k8s.api.rbac.v1.Subject` has the area `rbac` and the short name `Subject`. */
export function splitDefinitionName(name: string): { area: string; short: string } {
  const parts = name.split('.');
  return { area: parts.at(-3) ?? '', short: parts.at(-1) ?? '' };
}

/** Whether a package or group gives way to another for a short name. `extensions` only ever held copies. */
export function needsPrefix(area: string, short: string): boolean {
  return area === 'extensions' || (own(BASELINE.owners, short) ?? area) !== area;
}

/**
 * One namespace of names, in which nothing is ever given out twice. The first to claim a name keeps it, so the order of
 * claims is part of the public API:
 * - Types and root fields: those of schema.graphql, built-in kinds, custom kinds by group and Kind, types inside kinds.
 * - One object's properties: the one whose key is already legal, then by alphabet.
 * - Printer columns: in the CRD's order.
 */
export class NameTable {
  /** Each name that is taken, with the identity that took it. */
  readonly holders = new Map<string, string>();
  readonly #promised: ReadonlyMap<string, string> | undefined;

  /** A name in `promised` is kept for the identity beside it. */
  constructor(reserved: Iterable<string> = [], promised?: ReadonlyMap<string, string>) {
    for (const name of reserved) this.holders.set(name, '');
    this.#promised = promised;
  }

  /**
   * Takes the wanted name and all that is formed from it. If any of those is gone, the name gets a suffix that is
   * hashed from `identity`, and so does not depend on how many others wanted it.
   */
  claim(wanted: string, identity: string, forms: (name: string) => string[] = (name) => [name]): string {
    const gone = (form: string): boolean =>
      this.holders.has(form) || (this.#promised?.get(form) ?? identity) !== identity;
    let name = wanted;
    for (let seed = identity; forms(name).some(gone); seed += '+') {
      name = legalName(`${wanted}_${createHash('sha256').update(seed).digest('hex').slice(0, 6)}`);
    }
    for (const form of forms(name)) this.holders.set(form, identity);
    return name;
  }
}
