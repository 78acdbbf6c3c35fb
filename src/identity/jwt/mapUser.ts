/** Turns the claims of a verified JWT into a user, by one issuer's mappings and rules, as the API server does. */

import { celMessage } from '../../base/cel/compile.ts';
import type { UserInfo } from '../../cluster/connection/credential.ts';
import { own } from '../../kube/object.ts';
import type { JwtSettings, Mapping } from './authenticationConfig.ts';
import type { Expression } from './cel.ts';
import { type Claims, refusal, textClaim, textList } from './claims.ts';

const CREDENTIAL_ID = 'authentication.kubernetes.io/credential-id';

/** Throws UNAUTHENTICATED when a claim is missing or has the wrong type, or when a rule fails. */
export function mapUser(settings: JwtSettings, claims: Claims): UserInfo {
  const { claimMappings: mappings, claimValidationRules, userValidationRules } = settings;
  for (const { claim: name, requiredValue = '', expression, message } of claimValidationRules) {
    if (expression) checkRule(expression, claims, message);
    else if (name && textClaim(claims, name) !== requiredValue) throw refusal(`its "${name}" claim has another value`);
  }
  if (
    mappings.username.claim === 'email' &&
    Object.hasOwn(claims, 'email_verified') &&
    claims.email_verified !== true
  ) {
    throw refusal('its e-mail address is not verified');
  }
  const extras = mappings.extra.map(
    ({ key, valueExpression }) => [key, evaluateList(valueExpression, claims)] as const,
  );
  const user = {
    username: mapText(mappings.username, claims),
    uid: mapText(mappings.uid ?? {}, claims),
    groups: mapGroups(mappings.groups, claims),
    extra: Object.fromEntries(extras.filter(([, values]) => values.length > 0)),
  };

  // Rules see this extra as they would on the API server. It is not passed on, which would need a right of its own.
  const credentialId = typeof claims.jti === 'string' && claims.jti ? { [CREDENTIAL_ID]: [`JTI=${claims.jti}`] } : {};
  for (const { expression, message } of userValidationRules) {
    checkRule(expression, { ...user, extra: { ...user.extra, ...credentialId } }, message);
  }
  checkImpersonable(user);
  return user;
}

function mapText({ claim: name, prefix = '', expression }: Mapping, claims: Claims): string {
  if (!expression) return name ? prefix + textClaim(claims, name) : '';
  const value = evaluate(expression, claims);
  if (typeof value !== 'string') throw refusal(`the expression "${expression.source}" gave no text`);
  return value;
}

function mapGroups({ claim: name, prefix = '', expression }: Mapping, claims: Claims): string[] {
  if (expression) return evaluateList(expression, claims);
  return name ? textList(own(claims, name) ?? [], name).map((group) => prefix + group) : [];
}

/** Null and empty texts stand for no value. */
function evaluateList(expression: Expression, claims: Claims): string[] {
  const values: unknown[] = [evaluate(expression, claims) ?? []].flat();
  if (!values.every((value) => typeof value === 'string')) {
    throw refusal(`the expression "${expression.source}" gave neither text nor a list of texts`);
  }
  return values.filter(Boolean);
}

function checkRule(rule: Expression, value: object, message: string | undefined): void {
  if (evaluate(rule, value) !== true)
    throw refusal(message?.replace(/\.$/, '') ?? `the rule "${rule.source}" does not hold`);
}

function evaluate(expression: Expression, value: object): unknown {
  try {
    return expression.evaluate(value);
  } catch (error) {
    throw refusal(`the expression "${expression.source}" failed (${celMessage(error)})`);
  }
}

/**
 * Stricter than the API server, because the user travels in `Impersonate-*` headers. With an empty user the request
 * would run with the gateway's own rights, and a header would trim " system:masters" to "system:masters".
 */
function checkImpersonable({ username, uid = '', groups, extra = {} }: UserInfo): void {
  if (username === '') throw refusal('its user name is empty');
  if ([username, ...groups].some((name) => name.startsWith('system:'))) {
    throw refusal('its user or one of its groups starts with "system:"');
  }
  if ([username, uid, ...groups, ...Object.values(extra).flat()].some((value) => /\p{Cc}|^\s|\s$/u.test(value))) {
    throw refusal('its user, uid, a group or an extra has a control character, or whitespace at one end');
  }
}
