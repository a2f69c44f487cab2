# Served as JSON at /api/openapi.json. A test holds its routes and each `x-role` against the server.
# The server refuses every query parameter that an operation does not list here.
openapi: 3.1.0
info:
  title: Procession
  version: "1"
  description: >-
    Times are RFC 3339, durations are seconds, and an absent value is null. `x-role` is the least role
    that may call an operation: an admin may do all, and an editor all that a viewer may.
security: [{basic: []}, {bearer: []}]

paths:
  /health/ready:
    get:
      summary: "Whether events are taken: 200, or else 503"
      security: []
      responses:
        2XX: {$ref: '#/components/responses/Object'}
        default: {$ref: '#/components/responses/Problem'}
  /api/openapi.json:
    get:
      summary: This document
      x-role: viewer
      responses:
        2XX: {$ref: '#/components/responses/Object'}
        default: {$ref: '#/components/responses/Problem'}
  /api/status:
    get:
      summary: The backlog, and what was set aside
      x-role: viewer
      responses:
        2XX: {$ref: '#/components/responses/Status'}
        default: {$ref: '#/components/responses/Problem'}
  /api/metrics:
    get:
      summary: Rates, lag, batch sizes, instances and the outbox, in the text format of Prometheus
      x-role: viewer
      responses:
        2XX: {description: The series., content: {text/plain: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/events:
    post:
      summary: Stores CloudEvents in the structured, batch or binary mode, all or none
      x-role: producer
      requestBody: {$ref: '#/components/requestBodies/Events'}
      responses:
        '202': {description: All are durable.}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes:
    get:
      summary: The summaries of the processes
      x-role: viewer
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/SummaryList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}:
    parameters:
      - $ref: '#/components/parameters/process'
    get:
      summary: The summary of one process
      x-role: viewer
      responses:
        2XX: {$ref: '#/components/responses/Summary'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      summary: Deletes the process with all that belongs to it
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/ifMatch'
        - {name: confirm, in: query, required: true, description: The name again., schema: {type: string}}
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/instances:
    parameters:
      - $ref: '#/components/parameters/process'
    get:
      summary: Instances, by default the latest to start first
      x-role: viewer
      parameters:
        - $ref: '#/components/parameters/search'
        - $ref: '#/components/parameters/status'
        - $ref: '#/components/parameters/where'
        - $ref: '#/components/parameters/kpiBehind'
        - $ref: '#/components/parameters/period'
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/through'
        - $ref: '#/components/parameters/by'
        - $ref: '#/components/parameters/member'
        - $ref: '#/components/parameters/activity'
        - $ref: '#/components/parameters/next'
        - $ref: '#/components/parameters/first'
        - $ref: '#/components/parameters/last'
        - $ref: '#/components/parameters/standing'
        - $ref: '#/components/parameters/variant'
        - $ref: '#/components/parameters/view'
        - $ref: '#/components/parameters/sort'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/InstanceList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/count:
    parameters:
      - $ref: '#/components/parameters/process'
    get:
      summary: How many instances such a list has
      x-role: viewer
      parameters:
        - $ref: '#/components/parameters/search'
        - $ref: '#/components/parameters/status'
        - $ref: '#/components/parameters/where'
        - $ref: '#/components/parameters/kpiBehind'
        - $ref: '#/components/parameters/period'
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/through'
        - $ref: '#/components/parameters/by'
        - $ref: '#/components/parameters/member'
        - $ref: '#/components/parameters/activity'
        - $ref: '#/components/parameters/next'
        - $ref: '#/components/parameters/first'
        - $ref: '#/components/parameters/last'
        - $ref: '#/components/parameters/standing'
        - $ref: '#/components/parameters/variant'
        - $ref: '#/components/parameters/view'
        - $ref: '#/components/parameters/sort'
      responses:
        2XX: {$ref: '#/components/responses/Count'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/instances/{id}:
    parameters:
      - $ref: '#/components/parameters/process'
      - $ref: '#/components/parameters/id'
    get:
      summary: An instance, with its running stopwatches and deadlines
      x-role: viewer
      responses:
        2XX: {$ref: '#/components/responses/Instance'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      summary: Erases it, with its events and its share of all figures
      x-role: admin
      parameters:
        - name: mentions
          in: query
          description: Also erase each rejected message that has the ID as a word.
          schema: {type: boolean}
      responses:
        2XX: {$ref: '#/components/responses/Object'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/instances/{id}/events:
    parameters:
      - $ref: '#/components/parameters/process'
      - $ref: '#/components/parameters/id'
    get:
      summary: Its events, in the model's order
      x-role: viewer
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/EventList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/instances/{id}/retry:
    parameters:
      - $ref: '#/components/parameters/process'
      - $ref: '#/components/parameters/id'
    post:
      summary: Computes a parked instance again
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        2XX: {$ref: '#/components/responses/Instance'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/instances/{id}/skip:
    parameters:
      - $ref: '#/components/parameters/process'
      - $ref: '#/components/parameters/id'
    post:
      summary: Leaves out the event that parked it
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        2XX: {$ref: '#/components/responses/Instance'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/instances/{id}/replace:
    parameters:
      - $ref: '#/components/parameters/process'
      - $ref: '#/components/parameters/id'
    post:
      summary: Puts another event in the place of that one
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {$ref: '#/components/requestBodies/Events'}
      responses:
        2XX: {$ref: '#/components/responses/Instance'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/kpis:
    parameters:
      - $ref: '#/components/parameters/process'
    get:
      summary: All its KPIs
      x-role: viewer
      parameters:
        - $ref: '#/components/parameters/period'
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/through'
        - $ref: '#/components/parameters/step'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/KpiList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/kpis/{kpi}:
    parameters:
      - $ref: '#/components/parameters/process'
      - $ref: '#/components/parameters/kpi'
    get:
      summary: One KPI
      x-role: viewer
      parameters:
        - $ref: '#/components/parameters/period'
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/through'
        - $ref: '#/components/parameters/step'
        - $ref: '#/components/parameters/by'
      responses:
        2XX: {$ref: '#/components/responses/Kpi'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/kpi-edits:
    parameters:
      - $ref: '#/components/parameters/process'
    get:
      summary: The KPIs and goals that were edited outside the model's file
      x-role: editor
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/KpiEditList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/kpi-edits/{kpi}:
    parameters:
      - $ref: '#/components/parameters/process'
      - $ref: '#/components/parameters/kpi'
    get:
      summary: One edit, with its ETag
      x-role: editor
      responses:
        2XX: {$ref: '#/components/responses/KpiEdit'}
        default: {$ref: '#/components/responses/Problem'}
    put:
      summary: Adds a KPI, or changes the goal of one that the model defines
      x-role: editor
      parameters:
        - $ref: '#/components/parameters/ifNoneMatch'
        - $ref: '#/components/parameters/confirm'
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {$ref: '#/components/requestBodies/KpiDefinition'}
      responses:
        2XX: {$ref: '#/components/responses/Version'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      summary: Takes an edit back
      x-role: editor
      parameters:
        - $ref: '#/components/parameters/confirm'
        - $ref: '#/components/parameters/ifMatch'
      responses:
        2XX: {$ref: '#/components/responses/Version'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/kpi-edits/{kpi}/preview:
    parameters:
      - $ref: '#/components/parameters/process'
      - $ref: '#/components/parameters/kpi'
    post:
      summary: Tries an edit, and stores nothing
      x-role: editor
      requestBody: {$ref: '#/components/requestBodies/KpiDefinition'}
      responses:
        2XX: {$ref: '#/components/responses/Preview'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/map:
    parameters:
      - $ref: '#/components/parameters/process'
    get:
      summary: The process map
      x-role: viewer
      parameters:
        - $ref: '#/components/parameters/view'
      responses:
        2XX: {$ref: '#/components/responses/Map'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/variants:
    parameters:
      - $ref: '#/components/parameters/process'
    get:
      summary: The variants, commonest first
      x-role: viewer
      parameters:
        - $ref: '#/components/parameters/view'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/VariantList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/export/events:
    parameters:
      - $ref: '#/components/parameters/process'
    get:
      summary: All events, as a file
      x-role: viewer
      parameters:
        - $ref: '#/components/parameters/format'
        - $ref: '#/components/parameters/bom'
      responses:
        2XX: {$ref: '#/components/responses/File'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/export/instances:
    parameters:
      - $ref: '#/components/parameters/process'
    get:
      summary: Instances as CSV
      x-role: viewer
      parameters:
        - $ref: '#/components/parameters/sort'
        - $ref: '#/components/parameters/search'
        - $ref: '#/components/parameters/status'
        - $ref: '#/components/parameters/where'
        - $ref: '#/components/parameters/kpiBehind'
        - $ref: '#/components/parameters/period'
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/through'
        - $ref: '#/components/parameters/by'
        - $ref: '#/components/parameters/member'
        - $ref: '#/components/parameters/activity'
        - $ref: '#/components/parameters/next'
        - $ref: '#/components/parameters/first'
        - $ref: '#/components/parameters/last'
        - $ref: '#/components/parameters/standing'
        - $ref: '#/components/parameters/variant'
        - $ref: '#/components/parameters/view'
        - $ref: '#/components/parameters/bom'
      responses:
        2XX: {$ref: '#/components/responses/File'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/import:
    parameters:
      - $ref: '#/components/parameters/process'
    post:
      summary: Loads a log in CSV, a workbook, XES or CloudEvents
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/importFlags'
      requestBody: {$ref: '#/components/requestBodies/File'}
      responses:
        2XX: {$ref: '#/components/responses/Object'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/import/check:
    parameters:
      - $ref: '#/components/parameters/process'
    post:
      summary: Refuses a sample of a log whose rows the process has, read in another zone
      x-role: admin
      parameters:
        - {name: zone, in: query, description: The zone that the sample was read in., schema: {type: string}}
      requestBody: {$ref: '#/components/requestBodies/Events'}
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/import/duplicates:
    parameters:
      - $ref: '#/components/parameters/process'
    get:
      summary: How many events the process has dropped because it had them
      x-role: admin
      responses:
        2XX: {$ref: '#/components/responses/Count'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/draft:
    parameters:
      - $ref: '#/components/parameters/process'
    get:
      summary: A model in YAML, drafted from the events
      x-role: admin
      responses:
        2XX: {$ref: '#/components/responses/File'}
        default: {$ref: '#/components/responses/Problem'}
  /api/models:
    post:
      summary: Deploys a model to the process that it names
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/confirm'
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {$ref: '#/components/requestBodies/File'}
      responses:
        2XX: {$ref: '#/components/responses/Version'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/model:
    parameters:
      - $ref: '#/components/parameters/process'
    get:
      summary: The YAML in force
      x-role: admin
      responses:
        2XX: {$ref: '#/components/responses/File'}
        default: {$ref: '#/components/responses/Problem'}
    put:
      summary: Deploys a model
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/confirm'
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {$ref: '#/components/requestBodies/File'}
      responses:
        2XX: {$ref: '#/components/responses/Version'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/versions:
    parameters:
      - $ref: '#/components/parameters/process'
    get:
      summary: The versions of the model, newest first
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/VersionList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/versions/{version}/model:
    parameters:
      - $ref: '#/components/parameters/process'
      - $ref: '#/components/parameters/version'
    get:
      summary: The YAML of one version
      x-role: admin
      responses:
        2XX: {$ref: '#/components/responses/File'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/versions/{version}/deploy:
    parameters:
      - $ref: '#/components/parameters/process'
      - $ref: '#/components/parameters/version'
    post:
      summary: Deploys that YAML again
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/confirm'
        - $ref: '#/components/parameters/ifMatch'
      responses:
        2XX: {$ref: '#/components/responses/Version'}
        default: {$ref: '#/components/responses/Problem'}
  /api/processes/{process}/verify:
    parameters:
      - $ref: '#/components/parameters/process'
    post:
      summary: Computes the process again from its log, and names each difference
      x-role: admin
      responses:
        2XX: {$ref: '#/components/responses/Object'}
        default: {$ref: '#/components/responses/Problem'}
  /api/alerts:
    get:
      summary: Alerts, latest first
      x-role: viewer
      parameters:
        - $ref: '#/components/parameters/ofProcess'
        - $ref: '#/components/parameters/ofInstance'
        - $ref: '#/components/parameters/alertStatus'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/AlertList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/alerts/acknowledge:
    post:
      summary: Acknowledges all open alerts, or those of a process or an instance
      x-role: editor
      parameters:
        - $ref: '#/components/parameters/alertIds'
        - $ref: '#/components/parameters/upTo'
        - $ref: '#/components/parameters/ofProcess'
        - $ref: '#/components/parameters/ofInstance'
      responses:
        2XX: {$ref: '#/components/responses/Object'}
        default: {$ref: '#/components/responses/Problem'}
  /api/alerts/{id}/acknowledge:
    parameters:
      - $ref: '#/components/parameters/id'
    post:
      summary: Acknowledges one
      x-role: editor
      responses:
        2XX: {$ref: '#/components/responses/Alert'}
        default: {$ref: '#/components/responses/Problem'}
  /api/subscriptions:
    get:
      summary: The caller's subscriptions or, for an admin, all
      x-role: viewer
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/SubscriptionList'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      summary: Subscribes a mail address or, for an admin, a webhook
      x-role: viewer
      requestBody: {$ref: '#/components/requestBodies/NewSubscription'}
      responses:
        2XX: {$ref: '#/components/responses/Subscription'}
        default: {$ref: '#/components/responses/Problem'}
  /api/subscriptions/{id}:
    parameters:
      - $ref: '#/components/parameters/id'
    delete:
      summary: Ends a subscription
      x-role: viewer
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}
  /api/subscriptions/{id}/retry:
    parameters:
      - $ref: '#/components/parameters/id'
    post:
      summary: Tries its deliveries at once, also those given up on
      x-role: viewer
      responses:
        2XX: {$ref: '#/components/responses/Subscription'}
        default: {$ref: '#/components/responses/Problem'}
  /api/mail:
    get:
      summary: How mail is sent
      x-role: admin
      responses:
        2XX: {$ref: '#/components/responses/Mail'}
        default: {$ref: '#/components/responses/Problem'}
    put:
      summary: Sets that
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/ifNoneMatch'
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {$ref: '#/components/requestBodies/Mail'}
      responses:
        2XX: {$ref: '#/components/responses/Mail'}
        default: {$ref: '#/components/responses/Problem'}
  /api/parked:
    get:
      summary: The parked instances
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/ofProcess'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/InstanceList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rejected:
    get:
      summary: The messages that could not go on along their chain, newest first
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/RejectedList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rejected/mentions:
    get:
      summary: The rejected messages, settled or not, that have an ID or a name as a word
      x-role: admin
      parameters:
        - {name: of, in: query, required: true, description: The word., schema: {type: string}}
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/ObjectList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rejected/erase:
    post:
      summary: Erases rejected messages with their repairs
      x-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, properties: {ids: {type: array, items: {type: integer}}}}
      responses:
        2XX: {$ref: '#/components/responses/Object'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rejected/{id}:
    parameters:
      - $ref: '#/components/parameters/id'
    get:
      summary: One of them, with its body
      x-role: admin
      responses:
        2XX: {$ref: '#/components/responses/Rejected'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rejected/{id}/retry:
    parameters:
      - $ref: '#/components/parameters/id'
    post:
      summary: Sends it on from where it stopped, as it is
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        2XX: {$ref: '#/components/responses/Rejected'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rejected/{id}/skip:
    parameters:
      - $ref: '#/components/parameters/id'
    post:
      summary: Gives it up
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        2XX: {$ref: '#/components/responses/Rejected'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rejected/{id}/replace:
    parameters:
      - $ref: '#/components/parameters/id'
    post:
      summary: Sends it on from where it stopped, with another body
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {$ref: '#/components/requestBodies/Message'}
      responses:
        2XX: {$ref: '#/components/responses/Rejected'}
        default: {$ref: '#/components/responses/Problem'}
  /api/rejected/{id}/mend:
    parameters:
      - $ref: '#/components/parameters/id'
    post:
      summary: Sends it on with another body, other metadata, or both
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody:
        required: true
        description: Text by the key `body`, or by a path such as `metadata.time`.
        content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}
      responses:
        2XX: {$ref: '#/components/responses/Rejected'}
        default: {$ref: '#/components/responses/Problem'}
  /api/repairs:
    get:
      summary: Who repaired what, newest first
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/ObjectList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/chains:
    get:
      summary: The chains, with their states and counts
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/ChainList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/chains/{name}:
    parameters:
      - $ref: '#/components/parameters/name'
    get:
      summary: One of them
      x-role: admin
      responses:
        2XX: {$ref: '#/components/responses/Chain'}
        default: {$ref: '#/components/responses/Problem'}
  /api/chains/{name}/messages:
    parameters:
      - $ref: '#/components/parameters/name'
    post:
      summary: Feeds the body to a chain that has the HTTP transport
      x-role: producer
      parameters:
        - $ref: '#/components/parameters/metadata'
      requestBody: {$ref: '#/components/requestBodies/Message'}
      responses:
        '202':
          description: All of it is durable, as events or as rejected messages.
          content:
            application/json:
              schema:
                type: object
                properties:
                  accepted: {type: integer}
                  rejected: {type: integer}
                  reason: {type: [string, 'null'], description: Why the first was rejected.}
        default: {$ref: '#/components/responses/Problem'}
  /api/chains/{name}/outbox:
    parameters:
      - $ref: '#/components/parameters/name'
    delete:
      summary: Gives up what a chain has yet to send, and forgets one that is absent
      x-role: admin
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}
  /api/listeners:
    get:
      summary: The custom listeners that have fired, with their calls and errors
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/ObjectList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/monitors:
    get:
      summary: The monitors
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/MonitorList'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      summary: Injects the monitors of an EPL file
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/file'
      requestBody: {$ref: '#/components/requestBodies/File'}
      responses:
        2XX: {$ref: '#/components/responses/Object'}
        default: {$ref: '#/components/responses/Problem'}
  /api/monitors/{name}:
    parameters:
      - $ref: '#/components/parameters/name'
    get:
      summary: One monitor
      x-role: admin
      responses:
        2XX: {$ref: '#/components/responses/Monitor'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      summary: Ends all its instances
      x-role: admin
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}
  /api/monitors/{name}/instances:
    parameters:
      - $ref: '#/components/parameters/name'
    get:
      summary: Its variables, listeners and channels, context by context
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/context'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/ObjectList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/contexts:
    get:
      summary: The contexts
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/ObjectList'}
        default: {$ref: '#/components/responses/Problem'}
  /api/users:
    get:
      summary: The users
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/UserList'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      summary: Adds a user
      x-role: admin
      requestBody: {$ref: '#/components/requestBodies/User'}
      responses:
        2XX: {$ref: '#/components/responses/User'}
        default: {$ref: '#/components/responses/Problem'}
  /api/users/{name}:
    parameters:
      - $ref: '#/components/parameters/name'
    get:
      summary: One user
      x-role: admin
      responses:
        2XX: {$ref: '#/components/responses/User'}
        default: {$ref: '#/components/responses/Problem'}
    put:
      summary: Makes or changes a user. The body has no name.
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/ifNoneMatch'
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {$ref: '#/components/requestBodies/User'}
      responses:
        2XX: {$ref: '#/components/responses/User'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      summary: Deletes a user, with all tokens and subscriptions
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}
  /api/account:
    get:
      summary: The caller
      x-role: viewer
      responses:
        2XX: {$ref: '#/components/responses/User'}
        default: {$ref: '#/components/responses/Problem'}
  /api/account/password:
    put:
      summary: Changes the caller's password
      x-role: viewer
      requestBody: {$ref: '#/components/requestBodies/NewPassword'}
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}
  /api/tokens:
    get:
      summary: API tokens, newest first
      x-role: viewer
      parameters:
        - $ref: '#/components/parameters/user'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        2XX: {$ref: '#/components/responses/TokenList'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      summary: Makes one. Only this answer has its secret.
      x-role: viewer
      parameters:
        - $ref: '#/components/parameters/ifNoneMatch'
        - $ref: '#/components/parameters/tokenName'
        - $ref: '#/components/parameters/user'
      responses:
        2XX: {$ref: '#/components/responses/Token'}
        default: {$ref: '#/components/responses/Problem'}
  /api/tokens/{id}:
    parameters:
      - $ref: '#/components/parameters/id'
    delete:
      summary: Revokes one
      x-role: viewer
      parameters:
        - $ref: '#/components/parameters/user'
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}

components:
  securitySchemes:
    basic: {type: http, scheme: basic}
    bearer: {type: http, scheme: bearer}

  parameters:
    process: {name: process, in: path, required: true, schema: {type: string}}
    id: {name: id, in: path, required: true, schema: {type: string}}
    kpi: {name: kpi, in: path, required: true, schema: {type: string}}
    version: {name: version, in: path, required: true, schema: {type: string}}
    name: {name: name, in: path, required: true, schema: {type: string}}
    limit:
      name: limit
      in: query
      description: The length of a page.
      schema: {type: integer, default: 100, minimum: 1}
    cursor:
      name: cursor
      in: query
      description: The `next` of the page before.
      schema: {type: string}
    period:
      name: period
      in: query
      description: A period as a model spells it, in the place of the KPI's own.
      schema: {type: string}
    from:
      name: from
      in: query
      description: A date or a whole hour in the model's zone.
      schema: {type: string}
    to:
      name: to
      in: query
      description: The same, exclusive.
      schema: {type: string}
    through:
      name: through
      in: query
      description: The last day, in the place of `to`.
      schema: {type: string, format: date}
    step:
      name: step
      in: query
      description: Adds a series.
      schema: {enum: [hour, day, week, month, quarter, year]}
    by:
      name: by
      in: query
      description: A dimension of the KPI.
      schema: {type: string}
    member:
      name: member
      in: query
      description: One member of that dimension.
      schema: {type: string}
    search:
      name: search
      in: query
      description: A part of the ID.
      schema: {type: string}
    status:
      name: status
      in: query
      description: Only instances that stand so.
      schema: {enum: [running, completed, parked]}
    where:
      name: where
      in: query
      description: Conditions such as `total>=1000`, with =, !=, <, <=, >, >= or ~ (contains).
      schema: {type: array, items: {type: string}}
    sort:
      name: sort
      in: query
      description: The name of a value, after a minus sign for largest first.
      schema: {type: string}
    kpiBehind:
      name: kpi
      in: query
      description: Only the instances behind this KPI.
      schema: {type: string}
    activity:
      name: activity
      in: query
      description: Only those that did this activity.
      schema: {type: string}
    next:
      name: next
      in: query
      description: With `activity`, only those that went on to this one.
      schema: {type: string}
    first:
      name: first
      in: query
      description: Only those that began with this activity.
      schema: {type: string}
    last:
      name: last
      in: query
      description: Only those whose last activity is this one.
      schema: {type: string}
    standing:
      name: standing
      in: query
      description: Only running ones that are now at this activity.
      schema: {type: string}
    variant:
      name: variant
      in: query
      description: Only those of the variant with this ID.
      schema: {type: string}
    view:
      name: view
      in: query
      description: Whether the map follows every event or steps.
      schema: {enum: [events, steps], default: events}
    format:
      name: format
      in: query
      description: The kind of file.
      schema: {enum: [csv, xes, cloudevents], default: csv}
    bom:
      name: bom
      in: query
      description: Begins the file with a byte-order mark, for Excel.
      schema: {type: boolean}
    importFlags:
      name: flags
      in: query
      description: The flags of the command `import` without their dashes, such as `zone=Europe/Berlin`.
      schema: {type: object, additionalProperties: {type: string}}
    metadata:
      name: metadata
      in: query
      description: Any parameters. The chain gets them as `metadata.http.query`.
      schema: {type: object, additionalProperties: {type: string}}
    confirm:
      name: confirm
      in: query
      description: The `confirm` of a 409 agrees to the loss that it named, and `true` to any.
      schema: {type: string}
    ifMatch:
      name: If-Match
      in: header
      description: The ETag that was read. If the thing has changed or gone since, the answer is 412.
      schema: {type: string}
    ifNoneMatch:
      name: If-None-Match
      in: header
      description: With `*`, the answer is 412 if the thing exists.
      schema: {type: string}
    alertIds:
      name: id
      in: query
      description: Only these alerts.
      schema: {type: array, items: {type: integer}}
    upTo:
      name: upTo
      in: query
      description: Only alerts with this ID or a lower one.
      schema: {type: integer}
    ofProcess:
      name: process
      in: query
      description: Only those of this process.
      schema: {type: string}
    ofInstance:
      name: instance
      in: query
      description: Only those of this instance.
      schema: {type: string}
    alertStatus:
      name: status
      in: query
      description: Only alerts that stand so.
      schema: {enum: [open, acknowledged, resolved, withdrawn]}
    file:
      name: file
      in: query
      description: What messages call the file.
      schema: {type: string}
    context:
      name: context
      in: query
      description: Only in the contexts of this name.
      schema: {type: string}
    user:
      name: user
      in: query
      description: For an admin, whose tokens are meant. The default is the caller's.
      schema: {type: string}
    tokenName:
      name: name
      in: query
      required: true
      description: What the token is for.
      schema: {type: string}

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
    Mail:
      required: true
      content: {application/json: {schema: {$ref: '#/components/schemas/Mail'}}}
    User:
      required: true
      content: {application/json: {schema: {$ref: '#/components/schemas/User'}}}
    NewPassword:
      required: true
      content: {application/json: {schema: {$ref: '#/components/schemas/NewPassword'}}}

  responses:
    Problem:
      description: An error, as in RFC 9457.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    File:
      description: A file.
      content: {'*/*': {}}
    Object:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/Object'}}}
    Status:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/Status'}}}
    SummaryList:
      description: One page.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Page'
            properties: {items: {items: {$ref: '#/components/schemas/Summary'}}}
    Summary:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/Summary'}}}
    InstanceList:
      description: One page.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Page'
            properties: {items: {items: {$ref: '#/components/schemas/Instance'}}}
    Count:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/Count'}}}
    Instance:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/Instance'}}}
    EventList:
      description: One page.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Page'
            properties: {items: {items: {$ref: '#/components/schemas/Event'}}}
    KpiList:
      description: One page.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Page'
            properties: {items: {items: {$ref: '#/components/schemas/Kpi'}}}
    Kpi:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/Kpi'}}}
    KpiEditList:
      description: One page.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Page'
            properties: {items: {items: {$ref: '#/components/schemas/KpiEdit'}}}
    KpiEdit:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/KpiEdit'}}}
    Version:
      description: 200 once it is in force, or 202 while it is being computed.
      content: {application/json: {schema: {$ref: '#/components/schemas/Version'}}}
    Preview:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/Preview'}}}
    Map:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/Map'}}}
    VariantList:
      description: One page.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Page'
            properties: {items: {items: {$ref: '#/components/schemas/Variant'}}}
    VersionList:
      description: One page.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Page'
            properties: {items: {items: {$ref: '#/components/schemas/Version'}}}
    AlertList:
      description: One page.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Page'
            properties: {items: {items: {$ref: '#/components/schemas/Alert'}}}
    Alert:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/Alert'}}}
    SubscriptionList:
      description: One page.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Page'
            properties: {items: {items: {$ref: '#/components/schemas/Subscription'}}}
    Subscription:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/Subscription'}}}
    Mail:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/Mail'}}}
    RejectedList:
      description: One page.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Page'
            properties: {items: {items: {$ref: '#/components/schemas/Rejected'}}}
    Rejected:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/Rejected'}}}
    ObjectList:
      description: One page.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Page'
            properties: {items: {items: {$ref: '#/components/schemas/Object'}}}
    ChainList:
      description: One page.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Page'
            properties: {items: {items: {$ref: '#/components/schemas/Chain'}}}
    Chain:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/Chain'}}}
    MonitorList:
      description: One page.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Page'
            properties: {items: {items: {$ref: '#/components/schemas/Monitor'}}}
    Monitor:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/Monitor'}}}
    UserList:
      description: One page.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Page'
            properties: {items: {items: {$ref: '#/components/schemas/User'}}}
    User:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/User'}}}
    TokenList:
      description: One page.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Page'
            properties: {items: {items: {$ref: '#/components/schemas/Token'}}}
    Token:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/Token'}}}

  schemas:
    Object: {type: object}
    Page:
      type: object
      properties:
        items: {type: array}
        next: {type: [string, 'null']}
    Problem:
      type: object
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        confirm: {type: string, description: The value of `confirm` with which the request goes through.}
    Count:
      type: object
      properties:
        count: {type: integer}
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
    Status:
      type: object
      properties:
        queued: {type: [integer, 'null']}
        pending: {type: integer}
        parked: {type: integer}
        duplicates: {type: integer}
        rejected: {type: integer}
        computedAgain: {type: integer}
        appliedUpTo: {type: string, format: date-time}
        now: {type: string, format: date-time}
        nodes: {type: array, items: {$ref: '#/components/schemas/Object'}}
        lanes: {type: array, items: {$ref: '#/components/schemas/Object'}}
        lastMinute: {type: object, additionalProperties: {type: integer}}
    Summary:
      type: object
      properties:
        process: {type: string}
        title: {type: string}
        zone: {type: string}
        version: {type: integer}
        instances: {type: integer}
        running: {type: integer}
        parked: {type: integer}
        events: {type: integer}
        activities: {type: integer}
        variants: {type: integer}
        span: {$ref: '#/components/schemas/Span'}
    Span:
      type: object
      properties:
        avg: {type: [number, 'null']}
        median: {type: [number, 'null']}
        min: {type: [number, 'null']}
        max: {type: [number, 'null']}
        approximate: {type: boolean}
    Instance:
      type: object
      properties:
        process: {type: string}
        id: {type: string}
        status: {enum: [running, completed, parked]}
        started: {type: [string, 'null'], format: date-time}
        ended: {type: [string, 'null'], format: date-time}
        latest: {type: [string, 'null'], format: date-time}
        events: {type: integer}
        values: {type: object}
        fault: {type: [object, 'null']}
        runningStopwatches: {type: object}
        deadlines: {type: array, items: {$ref: '#/components/schemas/Deadline'}}
        result: {type: string, description: Only after a repair.}
        warning: {type: [string, 'null'], description: Only after a repair.}
    Deadline:
      type: object
      properties:
        trigger: {type: string}
        due: {type: string, format: date-time}
    Kpi:
      type: object
      properties:
        name: {type: string}
        title: {type: string}
        value: {type: [number, 'null']}
        unit: {type: [string, 'null']}
        target: {type: [number, 'null']}
        status: {enum: [good, warning, bad, null]}
        from: {type: [string, 'null'], format: date-time}
        to: {type: [string, 'null'], format: date-time}
        dimensions: {type: array, items: {type: string}}
        groups: {type: object, additionalProperties: {type: [number, 'null']}}
        series: {type: array, items: {$ref: '#/components/schemas/Point'}}
        approximate: {type: boolean}
        outside: {type: array, items: {$ref: '#/components/schemas/Outside'}}
    Outside:
      type: object
      properties:
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
        value: {type: [number, 'null']}
    Point:
      type: object
      properties:
        start: {type: string, format: date-time}
        value: {type: [number, 'null']}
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
        filter: {type: [string, array], items: {type: string}}
    Range:
      type: object
      required: [status]
      properties:
        below: {type: [number, string]}
        status: {enum: [good, warning, bad]}
    KpiEdit:
      type: object
      properties:
        name: {type: string}
        definition: {$ref: '#/components/schemas/KpiDefinition'}
        misfit: {type: [string, 'null']}
    Preview:
      type: object
      properties:
        value: {type: [number, 'null']}
        status: {enum: [good, warning, bad, null]}
        sampled: {type: integer}
        instances: {type: integer}
        wouldPark: {type: integer}
    Map:
      type: object
      properties:
        nodes: {type: array, items: {$ref: '#/components/schemas/Node'}}
        edges: {type: array, items: {$ref: '#/components/schemas/Edge'}}
        starts: {type: object, additionalProperties: {type: integer}}
        ends: {type: object, additionalProperties: {type: integer}}
    Node:
      type: object
      properties:
        activity: {type: string}
        count: {type: integer}
        work: {type: [number, 'null']}
        averageWork: {type: [number, 'null']}
        standing: {type: integer}
    Edge:
      type: object
      properties:
        from: {type: string}
        to: {type: string}
        count: {type: integer}
        avg: {type: number}
        total: {type: number}
    Variant:
      type: object
      properties:
        id: {type: string}
        activities: {type: array, items: {type: string}}
        instances: {type: integer}
    Version:
      type: object
      properties:
        version: {type: integer}
        state: {enum: [building, shown, retired]}
        deployed: {type: string, format: date-time}
        deployedBy: {type: [string, 'null']}
        built: {type: integer}
        instances: {type: integer}
        parked: {type: [integer, 'null']}
        fault: {type: [object, 'null']}
        misfits: {type: array, items: {type: string}}
        warning: {type: [string, 'null']}
    Alert:
      type: object
      properties:
        id: {type: integer}
        process: {type: string}
        instance: {type: [string, 'null']}
        trigger: {type: string}
        time: {type: string, format: date-time}
        message: {type: string}
        status: {enum: [open, acknowledged, resolved, withdrawn]}
        history: {type: boolean}
        acknowledgedBy: {type: [string, 'null']}
    NewSubscription:
      type: object
      properties:
        mail: {type: string}
        webhook: {type: string}
        process: {type: [string, 'null']}
        every: {type: integer}
    Subscription:
      type: object
      properties:
        id: {type: integer}
        owner: {type: string}
        process: {type: [string, 'null']}
        kind: {enum: [mail, webhook]}
        address: {type: string}
        every: {type: integer}
        waiting: {type: integer}
        setAside: {type: integer}
        delivered: {type: [string, 'null'], format: date-time}
        failure: {type: [string, 'null']}
        suspended: {type: [string, 'null']}
    Mail:
      type: object
      required: [host, sender]
      properties:
        host: {type: string}
        port: {type: integer}
        security: {enum: [starttls, tls, none]}
        user: {type: [string, 'null']}
        password: {type: string, writeOnly: true}
        sender: {type: string}
        site: {type: string}
        warning: {type: string, readOnly: true}
    Rejected:
      type: object
      properties:
        id: {type: integer}
        received: {type: string, format: date-time}
        chain: {type: string}
        plugin: {type: string}
        outbound: {type: boolean}
        reason: {type: string}
        body: {type: string}
        truncated: {type: boolean}
        settled: {type: boolean}
        fields: {type: object, additionalProperties: {type: string}}
        result: {type: string, description: Only after a repair.}
    Chain:
      type: object
      properties:
        name: {type: string}
        maker: {enum: [file, manager, monitor, null]}
        state: {enum: [starting, waiting, running, paused, disconnected, absent]}
        trouble: {type: [string, 'null']}
        members: {type: array, items: {type: string}}
        channels: {type: array, items: {type: string}}
        received: {type: integer}
        rejected: {type: integer}
        sent: {type: integer}
        queued: {type: [integer, 'null']}
        waiting: {type: integer}
    Monitor:
      type: object
      properties:
        name: {type: string}
        file: {type: string}
        injected: {type: string, format: date-time}
        injectedBy: {type: string}
        state: {enum: [running, ended]}
        instances: {type: integer}
        contexts: {type: integer}
        failures: {type: integer}
        lastFailure: {type: [string, 'null']}
    User:
      type: object
      required: [role]
      properties:
        name: {type: string}
        role: {enum: [viewer, editor, admin, producer]}
        processes: {type: [array, 'null'], items: {type: string}}
        password: {type: string, writeOnly: true}
    NewPassword:
      type: object
      required: [current, password]
      properties:
        current: {type: string, writeOnly: true}
        password: {type: string, writeOnly: true}
    Token:
      type: object
      properties:
        id: {type: integer}
        name: {type: string}
        created: {type: string, format: date-time}
        token: {type: string}
