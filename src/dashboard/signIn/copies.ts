// A duplicated tab has the same refresh token as its original. Many providers take such a token once, and revoke the whole
// sign-in when it comes again. So the tabs renew in turn, and the first tells the others what it got.
import { BASE } from '../api/addresses.ts';
import { load, save } from '../api/tabStorage.ts';
import { type Grant, refresh } from './provider.ts';

const NAME = `kubegate ${BASE.pathname} renewal`;
/** How long a tab keeps its turn after a renewal, for the news to reach the others. */
const HANDOVER_MS = 500;

/** Holds the `renewAt` of a sign-in's newest grant, which tells a tab that slept through the news that its own is spent. */
const newestKey = ({ id }: Grant): string => `${NAME} ${id}`;

const copies = new BroadcastChannel(NAME);
copies.addEventListener('message', ({ data }: MessageEvent<Grant>) => {
  const own = load<Grant>('grant');
  if (own?.id === data.id && own.subject === data.subject) save('grant', data);
});

/** Stores the next grant, unless the tab's is no longer this one or its refresh token is of no use. */
export function refreshInTurn(grant: Grant): Promise<void> {
  const isCurrent = (): boolean => load<Grant>('grant')?.idToken === grant.idToken;
  return navigator.locks.request(newestKey(grant), async () => {
    if (!isCurrent() || Number(localStorage.getItem(newestKey(grant))) > grant.renewAt) return;
    const renewed = await refresh(grant);
    if (!renewed || !isCurrent()) return;
    save('grant', renewed);
    localStorage.setItem(newestKey(grant), String(renewed.renewAt));
    copies.postMessage(renewed);
    await new Promise((resolve) => setTimeout(resolve, HANDOVER_MS));
  });
}
