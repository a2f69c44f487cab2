<link rel="stylesheet" href="/assets/map.css">
<link rel="stylesheet" href="/assets/bpmn.css">
<link rel="stylesheet" href="/assets/diagram.css">
<script type="module" src="/assets/map.js"></script>
