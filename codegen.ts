import type { CodegenConfig } from '@graphql-codegen/cli';

const scalars = {
  Int64: 'number',
  DateTime: 'string',
  Quantity: 'string | number',
  IntOrString: 'string | number',
  JSON: 'unknown',
};

const config: CodegenConfig = {
  schema: 'schema.graphql',
  generates: {
    'src/api/graphql/generated/resolvers.ts': {
      plugins: ['typescript', 'typescript-resolvers'],
      config: {
        scalars,
        useTypeImports: true,
        enumsAsTypes: true,
        disableDescriptions: true,
        maybeValue: 'T | null | undefined',
        contextType: '../context.ts#Context',
        mapperTypeSuffix: 'Source',
        mappers: {
          Node: '../../../builtins.ts#Node',
          Pod: '../../../builtins.ts#Pod',
          Job: '../../../builtins.ts#Job',
          GitJob: '../../../plugins/gitjob/types.ts#GitJob',
          GitJobRun: '../../../plugins/gitjob/runs/run.ts#Run',
          NodeResource: '../schema/resolvers.ts#NodeResource',
        },
      },
    },
    'src/dashboard/generated/operations.ts': {
      documents: 'src/dashboard/*/operations.graphql',
      plugins: ['typescript-operations', 'typed-document-node'],
      config: { scalars, useTypeImports: true, documentMode: 'string' },
    },
  },
};

export default config;
