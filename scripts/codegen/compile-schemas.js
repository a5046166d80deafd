/** Read an OpenAPI document from stdin, and write a TypeScript declaration of each schema to stdout. */

import { text } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const source = (await text(process.stdin)).replaceAll("#/components/schemas/", "#/$defs/");
// Pydantic gives each field a title, which would become a type of its own.
const omitTitles = (key, value) => (key === "title" && typeof value === "string" ? undefined : value);
const { schemas } = JSON.parse(source, omitTitles).components;

const names = Object.keys(schemas).sort();
const properties = Object.fromEntries(names.map((name) => [name, { $ref: `#/$defs/${name}` }]));
const declarations = await compile(
  { type: "object", properties, required: names, $defs: schemas },
  "Schemas",
  {
    additionalProperties: false,
    bannerComment: "// Generated from the server's OpenAPI document by scripts/generate. Do not edit.",
    ignoreMinAndMaxItems: true,
  },
);
process.stdout.write(declarations);
