/**
 * Spares one caller the reviews of namespaces in which no binding can give them a right. It only ever says no, and only
 * on evidence that is as recent as a decision has to be:
 * - The probe: the API server has said who the caller is, and that nothing but RBAC can allow them anything.
 * - The watch: all roles and bindings are known.
 * Without either it rules nothing out, and each namespace is reviewed.
 */
import type { Check } from './check.ts';
import type { RbacOnlyProbe } from './rbacOnlyProbe.ts';
import type { RbacWatch } from './rbacWatch.ts';

export class NamespaceScreen {
  readonly #watch: RbacWatch;
  readonly #probe: RbacOnlyProbe;
  /** The results of `scopesOf`, by verb and resource, while the user and the bindings stay the same. */
  #memo: { user: object; revision: number; scopes: Map<string, Set<string>> } | undefined;

  constructor(watch: RbacWatch, probe: RbacOnlyProbe) {
    this.#watch = watch;
    this.#probe = probe;
  }

  /** Keeps the evidence coming. Gives a promise only while some that is missing is on its way. */
  gather(): Promise<void> | undefined {
    const probing = this.#probe.refresh();
    const list = (): Promise<void> | undefined => this.#probe.userOfRbacAlone && this.#watch.listing();
    return this.#probe.userOfRbacAlone ? list() : probing?.then(list);
  }

  rulesOut(check: Check): boolean {
    const [user, bindings] = [this.#probe.userOfRbacAlone, this.#watch.bindings];
    if (!user || !bindings || check.namespace === undefined || check.subresource !== undefined) return false;
    const { revision } = bindings;
    if (this.#memo?.user !== user || this.#memo.revision !== revision)
      this.#memo = { user, revision, scopes: new Map() };
    const key = `${check.verb}/${check.group}/${check.resource}`;
    let scopes = this.#memo.scopes.get(key);
    if (!scopes) {
      scopes = bindings.scopesOf(user, check);
      this.#memo.scopes.set(key, scopes);
    }
    return !scopes.has('') && !scopes.has(check.namespace);
  }
}
