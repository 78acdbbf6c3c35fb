import { ViewerDocument } from '../generated/operations.ts';
import { usePolled } from './usePolled.ts';

/** Undefined until the gateway has answered. It has no name where the home cluster is down, or too old to say. */
export function useViewer(): { username?: string | null; groups?: string[] | null } | undefined {
  return usePolled('viewer', async (ask) => {
    const answer = await ask(ViewerDocument, {});
    return answer && (answer.viewer ?? {});
  });
}
