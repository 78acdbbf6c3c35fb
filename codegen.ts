import type { CodegenConfig } from '@graphql-codegen/cli';

const scalars = {
  Int64: 'number',
  DateTime: 'string',
  Quantity: 'string | number',
  IntOrString: 'string | number',
  JSON: 'unknown',
};

/** For the dashboard's types. scripts/generateSchema.ts adds the schema. */
const config: CodegenConfig = {
  generates: {
    'src/dashboard/generated/operations.ts': {
      documents: 'src/dashboard/*/operations.graphql',
      plugins: ['typescript-operations', 'typed-document-node'],
      config: { scalars, useTypeImports: true, documentMode: 'string' },
    },
  },
};

export default config;
