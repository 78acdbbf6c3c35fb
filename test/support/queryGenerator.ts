import fc from 'fast-check';
import { getNamedType, getNullableType, isInterfaceType, isLeafType, isNonNullType, isRequiredArgument } from 'graphql';

const ALIASES = ['x', 'name', 'items', 'data', 'errors', 'then', 'length', 'parent', 'obj', '_'];
const RARE_ALIASES = ['constructor', '__proto__', 'toString'];

/**
 * Valid queries with aliases, fragments, repeated fields, variables, defaults and directives.
 * `choices` has the values to try for each argument, by name; fields that need any other are left out.
 */
export function queries(schema, { choices, favourites }) {
  return fc.gen().map((draw) => {
    const pick = (list) => list[draw(() => fc.noBias(fc.nat(list.length - 1)))];
    const oneIn = (count) => draw(() => fc.noBias(fc.nat(count - 1))) === 0;
    const [definitions, fragments, variables] = [[], [], {}];
    let serial = 0;

    function variable(type, value) {
      const name = `v${serial++}`;
      const byDefault = oneIn(3);
      definitions.push(`$${name}: ${type}${byDefault ? ` = ${literal(value)}` : ''}`);
      if (!byDefault && (isNonNullType(type) || !oneIn(5))) variables[name] = oneIn(40) ? [[{}]] : plain(value);
      else if (byDefault && oneIn(10)) variables[name] = null;
      return `$${name}`;
    }

    /** A literal, in which any part may be a variable. */
    function input(type, value) {
      if (oneIn(4)) return variable(oneIn(4) ? getNullableType(type) : type, value);
      const shape = getNullableType(type);
      if (Array.isArray(value)) return `[${value.map((item) => input(shape.ofType, item))}]`;
      if (typeof value !== 'object' || value === null) return literal(value);
      const fields = getNamedType(shape).getFields();
      return `{${Object.entries(value).map(([key, each]) => `${key}: ${input(fields[key].type, each)}`)}}`;
    }

    function argumentsOf(field) {
      const given = field.args.filter((arg) => choices(arg, field) && (isRequiredArgument(arg) || oneIn(3)));
      const texts = given.map((arg) => {
        const value = !isRequiredArgument(arg) && oneIn(10) ? null : pick(choices(arg, field));
        return `${arg.name}: ${input(arg.type, value)}`;
      });
      return texts.length > 0 ? `(${texts.join(', ')})` : '';
    }

    function directives() {
      const names = oneIn(12) ? pick([['skip'], ['include'], ['skip', 'include']]) : [];
      const condition = (name) => (name === 'include') === !oneIn(3);
      const value = (name) => (oneIn(4) ? condition(name) : variable('Boolean!', condition(name)));
      return names.map((name) => ` @${name}(if: ${value(name)})`).join('');
    }

    function select(type, depth) {
      const usable = Object.values(type.getFields()).filter(
        (field) =>
          (depth < 6 || isLeafType(getNamedType(field.type))) &&
          field.args.every((arg) => !isRequiredArgument(arg) || choices(arg, field)),
      );
      const liked = usable.filter(({ name }) => favourites.includes(name));
      const parts = Array.from({ length: pick([1, 2, 2, 3]) }, () => {
        if (usable.length === 0 || oneIn(12)) return '__typename';
        if (depth < 6 && oneIn(isInterfaceType(type) ? 3 : 10)) {
          const on = isInterfaceType(type) ? pick(schema.getPossibleTypes(type)) : type;
          const body = select(on, depth + 1);
          if (oneIn(2)) return `... on ${on}${directives()} ${body}`;
          return `...F${fragments.push(`on ${on} ${body}`) - 1}${directives()}`;
        }
        const field = pick(liked.length > 0 && !oneIn(3) ? liked : usable);
        const args = argumentsOf(field);
        const alias = args ? `a${serial++}: ` : oneIn(8) ? `${pick(oneIn(10) ? RARE_ALIASES : ALIASES)}: ` : '';
        const below = getNamedType(field.type);
        return `${alias}${field.name}${args}${directives()} ${isLeafType(below) ? '' : select(below, depth + 1)}`;
      });
      return `{ ${parts.join(' ')} }`;
    }

    const body = select(schema.getQueryType(), 0);
    const head = `query Generated${definitions.length > 0 ? `(${definitions.join(', ')})` : ''}`;
    return {
      query: [head, body, ...fragments.map((text, index) => `fragment F${index} ${text}`)].join('\n'),
      variables,
    };
  });
}

/** An enum value is given as a symbol. */
function literal(value) {
  if (typeof value === 'symbol') return value.description;
  if (Array.isArray(value)) return `[${value.map(literal)}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, each]) => `${key}: ${literal(each)}`)}}`;
}

function plain(value) {
  return JSON.parse(JSON.stringify(value, (_, each) => (typeof each === 'symbol' ? each.description : each)));
}
