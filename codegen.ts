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
    'src/dashboard/generated/operations.ts': {
      documents: 'src/dashboard/*/operations.graphql',
      plugins: ['typescript-operations', 'typed-document-node'],
      config: { scalars, useTypeImports: true, documentMode: 'string' },
    },
  },
};

export default config;
