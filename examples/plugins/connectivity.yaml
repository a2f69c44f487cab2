connectivityPlugins:
  machineCodec: {classpath: plugins/example-plugins.jar, class: com.example.MachineCodec}
  lineTransport: {classpath: plugins/example-plugins.jar, class: com.example.LineTransport}

startChains:
  line:
    - host: {process: machines, subscribeChannels: [commands]}
    - machineCodec
    - lineTransport:
        port: "${LINE_PORT:-7070}"
        controllerPort: "${CONTROLLER_PORT:-7071}"
