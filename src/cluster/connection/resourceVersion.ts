import { compareText } from '../../kube/object.ts';

/** The resource versions of one kind are decimal numbers of any length, and later ones are greater. */
export function compareResourceVersions(a: string, b: string): number {
  return a.length - b.length || compareText(a, b);
}
