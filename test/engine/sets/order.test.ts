import { expect, test } from 'vitest';
import { rankOf, timingOf, wavesOf } from '../../../src/engine/sets/order.ts';

const timing = (annotations, occasion = 'install') => timingOf({ metadata: { annotations } }, occasion);
const hook = (name, weight) => ({ 'helm.sh/hook': name, 'helm.sh/hook-weight': weight });
const wave = (number) => ({ 'argocd.argoproj.io/sync-wave': number });

/** Each object is its kind, a name and its annotations. Gives the names. */
const waves = (...objects) =>
  wavesOf(
    objects.map(([kind, name, annotations]) => ({
      name,
      rank: rankOf(kind, !name.startsWith('custom')),
      timing: timing(annotations),
      isTask: kind === 'Job',
    })),
  ).map((each) => each.map(({ name }) => name));

test('one wave goes from Namespaces to webhooks, and a custom kind is not taken for a built-in one of its name', () => {
  const kinds = ['ValidatingWebhookConfiguration', 'Deployment', 'RoleBinding', 'Role', 'Namespace'];
  expect(waves(['Namespace', 'custom'], ...kinds.map((kind) => [kind, kind]))).toEqual([
    ['Namespace', 'Role', 'RoleBinding', 'Deployment', 'custom', 'ValidatingWebhookConfiguration'],
  ]);
});

test('hooks go by weight and one Job at a time, around the sync waves, and CRDs come before them all', () => {
  expect(
    waves(
      ['Job', 'post', hook('post-install', '-20')],
      ['ConfigMap', 'ten', wave('10')],
      ['ConfigMap', 'two', wave(' 2')],
      ['Job', 'plain-b'],
      ['Job', 'plain-a', wave('0')],
      ['Job', 'pre-b', hook('pre-install')],
      ['Job', 'pre-a', hook('post-install, Pre-Install')],
      ['ServiceAccount', 'pre-z', hook('pre-install')],
      ['Secret', 'first', hook('pre-install', '-5')],
      ['CustomResourceDefinition', 'crd'],
      ['Namespace', 'late', wave('2')],
    ),
  ).toEqual([
    ['crd', 'first'],
    ['pre-z', 'pre-a'],
    ['pre-b'],
    ['plain-b', 'plain-a'],
    ['late', 'two'],
    ['ten'],
    ['post'],
  ]);
});

test('a hook for another occasion is skipped, and what cannot be read is refused', () => {
  for (const name of ['pre-upgrade', 'test', 'pre-delete,post-rollback']) expect(timing(hook(name))).toBeUndefined();
  expect(timing(hook('pre-upgrade', '3'), 'upgrade')).toEqual({ part: -1, weight: 3 });
  expect(() => timing(hook('pre-instal'))).toThrow("is not one of Helm's hooks");
  expect(() => timing(wave('first'))).toThrow('must be a whole number');
  expect(() => timing(wave(1))).toThrow('put it in quotes');
});
