import type { KubeObject, ResourceRef } from '../../kube/object.ts';
import type { UserInfo } from '../connection/credential.ts';
import type { Check } from './check.ts';
import { rbacKey } from './decision.ts';

type Rule = Partial<Record<'verbs' | 'apiGroups' | 'resources', string[] | null>>;

/** The fields of the four RBAC kinds. */
interface RbacObject extends KubeObject {
  rules?: Rule[] | null;
  roleRef?: { kind: string; name: string };
  subjects?: { kind: string; name: string; namespace?: string }[] | null;
}

interface Binding {
  /** Empty for a ClusterRoleBinding. */
  namespace: string;
  role: string;
  subjects: string[];
}

let revisions = 0;

/** Who is bound to which role, and where. It knows where RBAC cannot allow something, and never that it does. */
export class RbacBindings {
  /** Another number after every change, and in every other instance. */
  revision = ++revisions;
  /** Both by `rbacKey`. */
  readonly #roles = new Map<string, Rule[]>();
  readonly #bindings = new Map<string, Binding>();
  readonly #bySubject = new Map<string, Set<Binding>>();

  put(ref: ResourceRef, object: RbacObject): void {
    const { metadata, rules, roleRef, subjects } = object;
    const { namespace = '', name } = metadata;
    const key = rbacKey(ref.kind, namespace, name);
    this.remove(ref, object);
    if (!roleRef) {
      this.#roles.set(key, rules ?? []);
      return;
    }
    const binding = {
      namespace,
      role: rbacKey(roleRef.kind, namespace, roleRef.name),
      subjects: (subjects ?? []).map((subject) =>
        subject.kind === 'ServiceAccount'
          ? `User/system:serviceaccount:${subject.namespace || namespace}:${subject.name}`
          : `${subject.kind}/${subject.name}`,
      ),
    };
    this.#bindings.set(key, binding);
    for (const subject of binding.subjects)
      this.#bySubject.set(subject, (this.#bySubject.get(subject) ?? new Set<Binding>()).add(binding));
  }

  remove({ kind }: ResourceRef, { metadata }: KubeObject): void {
    const key = rbacKey(kind, metadata.namespace, metadata.name);
    const binding = this.#bindings.get(key);
    this.revision = ++revisions;
    this.#roles.delete(key);
    this.#bindings.delete(key);
    if (!binding) return;
    for (const subject of binding.subjects) {
      this.#bySubject.get(subject)?.delete(binding);
      if (this.#bySubject.get(subject)?.size === 0) this.#bySubject.delete(subject);
    }
  }

  /**
   * The namespaces in which a binding may give the user this verb on this resource; the empty name stands for all.
   * It errs towards yes: a rule's `resourceNames` are ignored.
   */
  scopesOf({ username, groups }: UserInfo, { verb, group, resource }: Check): Set<string> {
    const covers = ({ verbs, apiGroups, resources }: Rule): boolean =>
      has(verbs, verb) && has(apiGroups, group) && has(resources, resource);
    const scopes = new Set<string>();
    for (const subject of [`User/${username}`, ...groups.map((name) => `Group/${name}`)]) {
      for (const { namespace, role } of this.#bySubject.get(subject) ?? [])
        if (this.#roles.get(role)?.some(covers)) scopes.add(namespace);
    }
    return scopes;
  }
}

function has(values: string[] | null | undefined, value: string): boolean {
  return values?.some((each) => each === '*' || each === value) ?? false;
}
