/**
 * Reads Kubernetes' AuthenticationConfiguration, with the API server's rules for what is valid.
 * A setting that is unknown, or that the gateway cannot honour, is an error with its path. None is ignored.
 */

import { X509Certificate } from 'node:crypto';
import { z } from 'zod';
import type { ResultType } from '../../base/cel/compile.ts';
import { messageOf } from '../../base/errors.ts';
import { optionalText, parseStrictly } from '../../cluster/configFile.ts';
import { certificatesIn } from '../../cluster/connection/transport.ts';
import { compileExpression, type Expression, type Variable } from './cel.ts';

/** One entry of the file's `jwt` list, with its expressions compiled. */
export type JwtSettings = z.output<typeof jwtAuthenticator>;

export function parseAuthenticationConfig(text: string): JwtSettings[] {
  return parseStrictly(text, authenticationConfiguration).jwt;
}

function expression(variable: Variable, result: ResultType): z.ZodType<Expression | undefined> {
  return optionalText.transform((source, context) => {
    try {
      return source === undefined ? undefined : compileExpression(source, variable, result);
    } catch (error) {
      context.addIssue(`cannot be compiled: ${messageOf(error)}`);
      return z.NEVER;
    }
  });
}

function requiredExpression(variable: Variable, result: ResultType): z.ZodType<Expression> {
  return expression(variable, result).refine(Boolean, { message: 'is required', abort: true }) as z.ZodType<Expression>;
}

/** Refuses a list in which two items have the same value. `path` leads from an item to that value. */
function distinct<T>(
  keyOf: (item: T) => string | undefined,
  ...path: string[]
): (list: T[], context: z.RefinementCtx) => void {
  return (list, context) => {
    const values = list.map(keyOf);
    values.forEach((value, at) => {
      if (value !== undefined && values.indexOf(value) < at) {
        context.addIssue({ code: 'custom', path: [at, ...path], message: 'is given twice' });
      }
    });
  };
}

function isIssuerUrl(text: string): boolean {
  const url = URL.parse(text);
  return url?.protocol === 'https:' && !/\s/.test(text) && !url.username && !url.password && !url.search && !url.hash;
}

function isPemBundle(text: string): boolean {
  try {
    return certificatesIn(text).map((pem) => new X509Certificate(pem)).length > 0;
  } catch {
    return false;
  }
}

const BAD_URL = 'must be an https URL with no user, query or fragment';
const NOT_BOTH = 'cannot have both claim and expression';
const ONE_NEEDED = 'needs a claim or an expression';

const issuer = z
  .strictObject({
    url: z.string().refine(isIssuerUrl, BAD_URL),
    discoveryURL: optionalText.refine((url) => !url || isIssuerUrl(url), BAD_URL),
    certificateAuthority: optionalText.refine((pem) => !pem || isPemBundle(pem), 'must hold PEM certificates'),
    audiences: z.array(z.string().min(1, 'is empty')).min(1, 'needs at least one').superRefine(distinct(String)),
    audienceMatchPolicy: optionalText.refine((policy) => !policy || policy === 'MatchAny', 'must be MatchAny'),
    egressSelectorType: optionalText.refine(
      (type) => !type,
      'cannot be honoured, since the gateway has no egress selector. Set HTTPS_PROXY in its place',
    ),
  })
  .refine(({ url, discoveryURL }) => url.replace(/\/+$/, '') !== discoveryURL?.replace(/\/+$/, ''), {
    path: ['discoveryURL'],
    message: 'must differ from url',
  })
  .refine(({ audiences, audienceMatchPolicy }) => audiences.length < 2 || audienceMatchPolicy, {
    path: ['audienceMatchPolicy'],
    message: 'must be MatchAny when there are several audiences',
  });

const claimRule = z
  .strictObject({
    claim: optionalText,
    requiredValue: optionalText,
    expression: expression('claims', 'bool'),
    message: optionalText,
  })
  .refine((rule) => !(rule.claim && rule.expression), NOT_BOTH)
  .refine((rule) => rule.claim || rule.expression, ONE_NEEDED)
  .refine((rule) => !(rule.claim && rule.message), { path: ['message'], message: 'goes with expression, not claim' })
  .refine((rule) => !(rule.expression && rule.requiredValue), {
    path: ['requiredValue'],
    message: 'goes with claim, not expression',
  });

/** Where a part of the user comes from: a claim, after a prefix, or an expression. */
export interface Mapping {
  claim?: string | undefined;
  prefix?: string | undefined;
  expression?: Expression | undefined;
}

function prefixedMapping(result: ResultType): z.ZodType<Mapping> {
  return z
    .strictObject({ claim: optionalText, prefix: z.string().optional(), expression: expression('claims', result) })
    .refine((mapping) => !(mapping.claim && mapping.expression), NOT_BOTH)
    .refine((mapping) => !mapping.claim || mapping.prefix !== undefined, {
      path: ['prefix'],
      message: 'is required with claim. Write "" for no prefix',
    })
    .refine((mapping) => mapping.claim || mapping.prefix === undefined || (!mapping.expression && !mapping.prefix), {
      path: ['prefix'],
      message: 'goes with claim only',
    });
}

const extraMapping = z.strictObject({
  key: z
    .string()
    .regex(
      /^[a-z0-9]([-a-z0-9.]*[a-z0-9])?\/[a-z0-9/\-._~%!$&'()*+,;=:]+$/,
      'must be a domain and a path in lower case, such as example.com/team',
    )
    .refine((key) => !/^([^/]*\.)?(k8s|kubernetes)\.io\//.test(key), 'is in a domain that Kubernetes reserves'),
  valueExpression: requiredExpression('claims', 'string or list'),
});

const jwtAuthenticator = z
  .strictObject({
    issuer,
    claimValidationRules: z
      .array(claimRule)
      .superRefine(distinct((rule) => rule.claim, 'claim'))
      .default([]),
    claimMappings: z.strictObject({
      username: prefixedMapping('string').refine((mapping) => mapping.claim || mapping.expression, ONE_NEEDED),
      groups: prefixedMapping('string or list').default({}),
      uid: z
        .strictObject({ claim: optionalText, expression: expression('claims', 'string') })
        .refine((mapping) => !(mapping.claim && mapping.expression), NOT_BOTH)
        .optional(),
      extra: z
        .array(extraMapping)
        .superRefine(distinct((mapping) => mapping.key, 'key'))
        .default([]),
    }),
    userValidationRules: z
      .array(z.strictObject({ expression: requiredExpression('user', 'bool'), message: optionalText }))
      .default([]),
  })
  .refine(
    ({ claimMappings: { username, extra }, claimValidationRules }) =>
      !username.expression?.selects.has('email') ||
      [
        username.expression,
        ...extra.map((each) => each.valueExpression),
        ...claimValidationRules.map((each) => each.expression),
      ].some((each) => each?.selects.has('email_verified')),
    {
      path: ['claimMappings', 'username', 'expression'],
      message: 'uses claims.email, so it, an extra or a claim validation rule must use claims.email_verified',
      when: ({ issues }) => issues.length === 0,
    },
  );

const NO_ANONYMOUS = 'cannot be honoured, since the gateway serves no anonymous caller';

const authenticationConfiguration = z.strictObject({
  apiVersion: z.enum(['apiserver.config.k8s.io/v1', 'apiserver.config.k8s.io/v1beta1']),
  kind: z.literal('AuthenticationConfiguration'),
  jwt: z
    .array(jwtAuthenticator)
    .max(64)
    .superRefine(distinct((each) => each.issuer.url, 'issuer', 'url'))
    .superRefine(distinct((each) => each.issuer.discoveryURL, 'issuer', 'discoveryURL'))
    .default([]),
  anonymous: z
    .strictObject({
      enabled: z
        .string()
        .regex(/^(false|no|n|off)$/i, NO_ANONYMOUS)
        .optional(),
      conditions: z.array(z.unknown()).max(0, NO_ANONYMOUS).optional(),
    })
    .optional(),
});
