# What the routes cannot say of themselves. ApiDocument adds the rest, and serves it as /api/openapi.json.
openapi: 3.1.0
info:
  title: Procession
  version: "1"
  description: >-
    Times are RFC 3339, durations are seconds, and an absent value is null. `x-role` is the least role
    that may call an operation: an admin may do all, and an editor all that a viewer may.
security: [{basic: []}, {bearer: []}]

# What @OpenApi.Takes names: a parameter, or a list of others. Unless a parameter says otherwise, it has the
# `name` of its key, is `in` the query, and has the `schema` of a string.
x-parameters:
  paging: [limit, cursor]
  periodChoice: [period, from, to, through]
  filter:
    [search, status, where, in, has, lacks, earlier, later, resource, variant, activity, next, first, last,
     standing, element, flow, standingAt, skipped, extra, definition,
     view, kpiBehind, group, member, behind, periodChoice]
  selection: [filter, by]
  table: [answerFormat, bom]
  function: [count, sum, avg, min, max, stddev, median, p90, distinct]
  limit: {description: The length of a page., schema: {type: integer, default: 100, minimum: 1}}
  cursor: {description: The `next` of the page before.}
  period: {description: "A period as a model spells it: a KPI's, or else that of the instances' starts."}
  from: {description: A date or a whole hour in the model's zone.}
  to: {description: 'The same, exclusive.'}
  through: {description: 'The last day, in the place of `to`.', schema: {type: string, format: date}}
  step: {description: Adds a series., schema: {enum: [hour, day, week, month, quarter, year]}}
  dimensions:
    name: by
    description: Values or `data.` fields to break it down by.
    schema: {type: array, items: {type: string}}
  by: {description: 'With `kpi`, a dimension of that.'}
  member: {description: 'With `kpi`, one member of the dimension in the first `by`.'}
  group: {description: 'With `kpi`, the same in one parameter, such as `region=North`.', schema: {type: array, items: {type: string}}}
  behind: {description: 'A further `kpi` with its `group` and period, as a query of its own.', schema: {type: array, items: {type: string}}}
  in: {description: 'Such as `region=North`. Those with the same name are alternatives.', schema: {type: array, items: {type: string}}}
  has: {description: Only those with this activity., schema: {type: array, items: {type: string}}}
  lacks: {description: Only those without this activity., schema: {type: array, items: {type: string}}}
  earlier: {description: 'Only those with this activity and, some time after it, `later`.', schema: {type: array, items: {type: string}}}
  later: {description: The activity after `earlier`., schema: {type: array, items: {type: string}}}
  resource: {description: Only those in which this resource did anything., schema: {type: array, items: {type: string}}}
  count: {description: Counts the instances., schema: {enum: [instances]}}
  sum: {description: The value or field to add up.}
  avg: {description: 'The value or field to average. For yes and no, that is the share of yes.'}
  min: {description: The value or field whose lowest is wanted.}
  max: {description: The value or field whose highest is wanted.}
  stddev: {description: The value or field whose standard deviation is wanted.}
  median: {description: The value or field whose median is wanted.}
  p90: {description: The value or field whose percentile is wanted. Any from `p1` to `p99` serves.}
  distinct: {description: The value or field whose different values are counted.}
  attribute: {name: of, required: true, description: A value or a `data.` field.}
  find: {description: Only values that hold this text.}
  answerFormat: {name: format, description: CSV has all rows at once., schema: {enum: [json, csv], default: json}}
  search: {description: A part of the ID.}
  status: {description: Only instances that stand so., schema: {enum: [running, completed, parked]}}
  where:
    description: Conditions such as `total>=1000`, with =, !=, <, <=, >, >= or ~ (contains).
    schema: {type: array, items: {type: string}}
  sort: {description: 'The name of a value, after a minus sign for largest first.'}
  kpiBehind: {name: kpi, description: Only the instances behind this KPI.}
  activity: {description: Only those that did this activity., schema: {type: array, items: {type: string}}}
  next: {description: 'With `activity`, only those that went on to this one.', schema: {type: array, items: {type: string}}}
  first: {description: Only those that began with this activity., schema: {type: array, items: {type: string}}}
  last: {description: Only those whose last activity is this one., schema: {type: array, items: {type: string}}}
  standing: {description: Only running ones that are now at this activity., schema: {type: array, items: {type: string}}}
  element: {description: Only those that passed the diagram's element of this ID., schema: {type: array, items: {type: string}}}
  flow: {description: Only those that took the sequence flow of this ID., schema: {type: array, items: {type: string}}}
  standingAt: {description: Only running ones that are now at the element of this ID., schema: {type: array, items: {type: string}}}
  skipped: {description: Only those that skipped this activity of the diagram., schema: {type: array, items: {type: string}}}
  extra: {description: Only those with an extra step of this activity., schema: {type: array, items: {type: string}}}
  definition: {description: Only those that run on the engine's definition of this ID., schema: {type: array, items: {type: string}}}
  variant: {description: Only those of a variant with one of these IDs., schema: {type: array, items: {type: string}}}
  view:
    description: Whether the map follows every event or steps.
    schema: {enum: [events, steps], default: events}
  format: {description: The kind of file., schema: {enum: [csv, parquet, xes, cloudevents], default: csv}}
  tableFormat: {name: format, description: The kind of file., schema: {enum: [csv, parquet], default: csv}}
  bom: {description: 'Begins the file with a byte-order mark, for Excel.', schema: {type: boolean}}
  importFlags:
    name: flags
    description: The flags of the command `import` without their dashes, such as `zone=Europe/Berlin`.
    schema: {type: object, additionalProperties: {type: string}}
  metadata:
    description: Any parameters. The chain gets them as `metadata.http.query`.
    schema: {type: object, additionalProperties: {type: string}}
  confirm: {description: 'The `confirm` of a 409 agrees to the loss that it named, and `true` to any.'}
  ifMatch:
    name: If-Match
    in: header
    description: The ETag that was read. If the thing has changed or gone since, the answer is 412.
  ifNoneMatch:
    name: If-None-Match
    in: header
    description: With `*`, the answer is 412 if the thing exists.
  alertIds: {name: id, description: Only these alerts., schema: {type: array, items: {type: integer}}}
  upTo: {description: Only alerts with this ID or a lower one., schema: {type: integer}}
  ofProcess: {name: process, description: Only those of this process.}
  ofInstance: {name: instance, description: Only those of this instance.}
  alertStatus:
    name: status
    description: Only alerts that stand so.
    schema: {enum: [open, acknowledged, resolved, withdrawn]}
  file: {description: What messages call the file.}
  bpmnProcess: {description: "The ID or name of one of the file's processes."}
  fileDefinition: {name: definition, description: "The engine's ID of a definition. The default is the newest."}
  context: {description: Only in the contexts of this name.}
  user: {description: "For an admin, whose tokens are meant. The default is the caller's."}
  tokenName: {name: name, required: true, description: What the token is for.}
  confirmName: {name: confirm, required: true, description: The name again.}
  mentions:
    description: Also erase each rejected message that has the ID as a word.
    schema: {type: boolean}
  zone: {description: The zone that the sample was read in.}
  of: {required: true, description: The word.}

components:
  securitySchemes:
    basic: {type: http, scheme: basic}
    bearer: {type: http, scheme: bearer}

  # What @OpenApi.Body names.
  requestBodies:
    Message:
      required: true
      content: {'*/*': {schema: {description: Whatever the chain's codecs read.}}}
    Events:
      required: true
      content:
        application/cloudevents+json: {schema: {$ref: '#/components/schemas/Event'}}
        application/cloudevents-batch+json:
          schema: {type: array, items: {$ref: '#/components/schemas/Event'}}
    File:
      required: true
      description: The file itself, not a form.
      content: {application/octet-stream: {}}
    KpiDefinition:
      required: true
      content: {application/json: {schema: {$ref: '#/components/schemas/KpiDefinition'}}}
    NewSubscription:
      required: true
      content: {application/json: {schema: {$ref: '#/components/schemas/NewSubscription'}}}
    View:
      required: true
      content: {application/json: {schema: {$ref: '#/components/schemas/View'}}}
    ViewMail:
      required: true
      content: {application/json: {schema: {$ref: '#/components/schemas/ViewMail'}}}
    ViewPart:
      required: true
      content:
        application/json:
          schema: {type: object, required: [part], properties: {part: {type: string}}}
    Mail:
      required: true
      content: {application/json: {schema: {$ref: '#/components/schemas/Mail'}}}
    User:
      required: true
      content: {application/json: {schema: {$ref: '#/components/schemas/User'}}}
    NewPassword:
      required: true
      content: {application/json: {schema: {$ref: '#/components/schemas/NewPassword'}}}
    RejectedIds:
      required: true
      content:
        application/json:
          schema: {type: object, properties: {ids: {type: array, items: {type: integer}}}}
    MessageChanges:
      required: true
      description: Text by the key `body`, or by a path such as `metadata.time`.
      content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}

  # A schema gets the components of its `x-records` as properties, except for those that are given here.
  # A record that is not listed is described in place, without a name.
  schemas:
    Count: {x-records: [Count]}
    Status: {x-records: [Status]}
    Summary: {x-records: [ProcessRoutes.Answer]}
    Span: {x-records: [Summary.Span]}
    Deadline: {x-records: [Outlook.DeadlineRisk]}
    Forecast: {x-records: [Forecast]}
    Kpi: {x-records: [KpiRoutes.Answer]}
    Outside: {x-records: [KpiRoutes.Outside]}
    Point: {x-records: [KpiRoutes.Point]}
    Preview: {x-records: [KpiEditRoutes.PreviewAnswer]}
    Map: {x-records: [MapRoutes.Answer]}
    Node: {x-records: [ProcessMap.Node]}
    Edge: {x-records: [MapRoutes.Edge]}
    Variant: {x-records: [TimedVariant]}
    Version: {x-records: [Version]}
    UploadedDiagram: {x-records: [Version.UploadedDiagram]}
    BpmnProcess: {x-records: [StoredDiagram.Choice]}
    EngineDefinition: {x-records: [Version.EngineDefinition]}
    Chain: {x-records: [ChainOperations.Summary]}
    Monitor: {x-records: [Monitors.Summary]}
    Token: {x-records: [AccountRoutes.TokenAnswer]}
    Problem:
      x-records: [Problem]
      properties:
        confirm: {type: string, description: The value of `confirm` with which the request goes through.}
    Receipt:
      x-records: [EventRoutes.FeedAnswer]
      properties:
        reason: {type: [string, 'null'], description: Why the first was rejected.}
    Instance:
      x-records: [InstanceAnswer, InstanceDetails, Repaired]
      properties:
        status: {enum: [running, completed, parked]}
        fault: {type: [object, 'null']}
        result: {type: string, description: Only after a repair.}
        warning: {type: [string, 'null'], description: Only after a repair.}
    KpiEdit:
      x-records: [KpiEditor.Edit]
      properties:
        definition: {$ref: '#/components/schemas/KpiDefinition'}
    Alert:
      x-records: [Alerts.Alert]
      properties:
        status: {enum: [open, acknowledged, resolved, withdrawn]}
    Subscription:
      x-records: [Subscriptions.Subscription]
      properties:
        kind: {enum: [mail, webhook]}
    Mail:
      x-records: [MailRoutes.Answer]
      required: [host, sender]
      properties:
        security: {enum: [starttls, tls, none]}
        password: {type: string, writeOnly: true}
        warning: {type: string, readOnly: true}
    Rejected:
      x-records: [RepairLists.RejectionLine, RejectedAnswer, RejectedRoutes.Settled]
      properties:
        result: {type: string, description: Only after a repair.}
    User:
      x-records: [UserRoutes.Answer]
      required: [role]
      properties:
        role: {enum: [viewer, editor, admin, producer]}
        password: {type: string, writeOnly: true}
    Event:
      type: object
      required: [specversion, id, source, type]
      properties:
        specversion: {type: string}
        id: {type: string}
        source: {type: string}
        type: {type: string}
        subject: {type: string}
        process: {type: string}
        time: {type: string, format: date-time}
        instanceseq: {type: integer}
        activity: {type: string}
        lifecycle: {type: string}
        resource: {type: string}
        stepid: {type: string}
        ends: {type: boolean}
        channel: {type: string}
        data: {}
    KpiDefinition:
      type: object
      properties:
        title: {type: string}
        count: {enum: [instances, open, steps]}
        sum: {type: string}
        avg: {type: string}
        min: {type: string}
        max: {type: string}
        stddev: {type: string}
        median: {type: string}
        p90: {type: string}
        is: {type: string}
        explore:
          type: string
          description: >-
            In the place of a function: a view's parameters, as in the address of Explore and without a period.
            For example, measure=of:span&function=median&by=data.region&has=Paid
        over: {enum: [instances, steps]}
        where: {type: string}
        by: {type: array, items: {type: string}}
        at: {type: string}
        period: {}
        unit: {type: string}
        target: {type: [number, string]}
        better: {enum: [higher, lower]}
        ranges: {type: array, items: {$ref: '#/components/schemas/Range'}}
        alert: {enum: [warning, bad]}
        hidden: {type: boolean}
        filter: {type: [string, array], items: {type: string}}
    Range:
      type: object
      required: [status]
      properties:
        below: {type: [number, string]}
        status: {enum: [good, warning, bad]}
    NewSubscription:
      type: object
      properties:
        mail: {type: string}
        webhook: {type: string}
        process: {type: [string, 'null']}
        every: {type: integer}
    View:
      x-records: [ViewRoutes.Answer]
      required: [name, parts]
      properties:
        id: {type: integer, readOnly: true}
        query: {type: string, description: 'A filter and a period, such as in=region=North&period=previous week'}
        parts:
          type: array
          items: {type: string}
          description: Each is tile:KPI, table:QUERY of Explore, or list:QUERY of a list of instances.
    ViewMail:
      type: object
      required: [address, frequency]
      properties:
        address: {type: string}
        frequency: {enum: [daily, weekly, monthly]}
        weekday: {enum: [monday, tuesday, wednesday, thursday, friday, saturday, sunday], default: monday}
        day: {type: integer, minimum: 1, maximum: 31, default: 1}
        time: {type: string, default: '08:00'}
        zone: {type: string, description: The default is the process's.}
    NewPassword:
      type: object
      required: [current, password]
      properties:
        current: {type: string, writeOnly: true}
        password: {type: string, writeOnly: true}
