<!doctype html>
<html lang="{{t.language}}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="theme-color" content="#262c48">
% if get("refresh"):
<meta http-equiv="refresh" content="1; url=/">
% end
<link rel="icon" href="data:,">
<title>{{title}} · {{t("brand")}}</title>
<style>{{!style}}</style>
</head>
<body>
{{!base}}
</body>
</html>
