export function escape(text: string): string {
  return text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
}

interface Page {
  title: string;
  /** What its content security policy allows. All else is forbidden. */
  allows: string[];
  head: string;
  body: string;
}

export function page({ title, allows, head, body }: Page): string {
  const policy = ["default-src 'none'", "base-uri 'none'", "form-action 'none'", ...allows].join(
    "; ",
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title>
${head}
</head>
<body>
${body}
</body>
</html>
`;
}
