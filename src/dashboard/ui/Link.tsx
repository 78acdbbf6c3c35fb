import type { ComponentChildren, JSX } from 'preact';
import { type Changes, hrefWith, useAddress } from '../view/address.ts';

/** A link to another view of this page. It is a real one, so it can be copied or opened in a new tab. */
export function Link({ to, children }: { to: Changes; children: ComponentChildren }): JSX.Element {
  // The target is the present address with changes, so it must follow the address.
  useAddress();
  return <a href={hrefWith(to)}>{children}</a>;
}
