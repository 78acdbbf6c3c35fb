import type { GateError } from '../../base/errors.ts';

/**
 * How long the answer to a review counts, from when the review was sent. Subscriptions and waits look again every
 * RECHECK_MS, so a revoked right ends within 5 s.
 */
export const DECISION_TTL_MS = 4000;
export const RECHECK_MS = 750;

/** The request on whose behalf a check is made. An Execution is one. */
export interface Asker {
  /** Whether it is a subscription, which will ask the same again and again. */
  readonly streaming: boolean;
  /** Aborts when its client leaves. */
  readonly signal?: AbortSignal;
}

/** The RBAC objects that the authorizer named as its reason to allow, each as an `rbacKey`. */
export interface Grant {
  binding: string;
  role: string;
}

/** What the API server said to one access review. */
export interface Verdict {
  allowed: boolean;
  grant?: Grant | undefined;
}

/** One review and its answer, as the decision cache holds it. Times are those of `performance.now()`. */
export interface Decision {
  allowed: Promise<boolean>;
  /** What `allowed` has settled to. */
  settled?: boolean | GateError;
  grant?: Grant | undefined;
  /** Who is waiting, while the review has not been sent. */
  askers?: Set<Asker> | undefined;
  sentAt: number;
  /** From then on, using the decision also starts the review that will replace it. */
  renewAt: number;
  expiresAt: number;
  /** When somebody last asked for it. */
  usedAt: number;
}

export function rbacKey(kind: string, namespace: string | undefined, name: string): string {
  return `${kind}/${kind.startsWith('Cluster') ? '' : namespace}/${name}`;
}

const RBAC_REASON =
  /^RBAC: allowed by (RoleBinding|ClusterRoleBinding) "([^"\\/]+)(?:\/([^"\\]+))?" of (Role|ClusterRole) "([^"\\]+)"/;

/** Undefined for any reason but RBAC's, such as another authorizer's. That decision is then simply reviewed more often. */
export function grantIn(reason = ''): Grant | undefined {
  const [, bindingKind, binding = '', namespace, roleKind = '', role = ''] = RBAC_REASON.exec(reason) ?? [];
  if (!bindingKind) return undefined;
  return { binding: rbacKey(bindingKind, namespace, binding), role: rbacKey(roleKind, namespace, role) };
}
