import { expect, test } from 'vitest';
import { currentDraft, isOvertaken, withInput } from '../../../../src/dashboard/gitjobs/form/draft.ts';

const typed = (initial, inputs, pinned = []) =>
  inputs.reduce((draft, [name, text]) => withInput(draft, initial, pinned, name, text), {});

test.each(['old', 'old ', '\nold'])("a field that is back at %j follows another's change", (text) => {
  const draft = typed({ image: 'old' }, [
    ['image', 'oldx'],
    ['image', text],
  ]);
  expect(currentDraft(draft, { image: 'old' }).image.text).toBe(text);
  expect(currentDraft(draft, { image: 'new' })).toEqual({});
});

test("so does one that is put back after another's change, and the old value can then be typed on purpose", () => {
  const now = { image: 'new' };
  const edited = typed({ image: 'old' }, [['image', 'oldx']]);
  expect(isOvertaken(currentDraft(edited, now).image, 'new')).toBe(true);
  const undone = withInput(edited, now, [], 'image', 'old');
  expect(currentDraft(undone, now)).toEqual({});
  const { image } = currentDraft(withInput(undone, now, [], 'image', 'old'), now);
  expect([image.text, isOvertaken(image, 'new')]).toEqual(['old', false]);
});

test('a draft keeps its place when the defaults change', () => {
  const pinned = ['cluster', 'namespace'];
  const draft = typed({ cluster: 'dev', namespace: 'ci', name: '' }, [['name', 'site']], pinned);
  const later = { cluster: 'prod', namespace: 'shop', name: '' };
  const { cluster, namespace } = currentDraft(withInput(draft, later, pinned, 'name', 'site2'), later);
  expect([cluster.text, namespace.text]).toEqual(['dev', 'ci']);
});
