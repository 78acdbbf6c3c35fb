import type { GitJobDetailsSubscription } from '../generated/operations.ts';

export type GitJobDetails = NonNullable<GitJobDetailsSubscription['gitJobs']>['items'][number];
