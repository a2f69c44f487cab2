package dev.procession.ear.recorder;

import dev.procession.api.chain.ChainManager;
import dev.procession.api.chain.DynamicChains;
import dev.procession.api.chain.Setup;
import dev.procession.api.chain.Transport;
import java.util.Map;

/** Makes two chains as it starts, destroys one of them at once, and the other as it shuts down. */
public final class RecordingManager extends ChainManager {
  public RecordingManager(Setup setup, DynamicChains chains) {
    super(setup, chains);
    CallLog.step(setup, "new");
  }

  @Override
  public void start() {
    CallLog.step(setup(), "start");
    for (String id : setup().settings().texts("chains")) {
      chains().create(id, chains().definitions().get(0), Map.of("channel", id));
      CallLog.add(setup(), "created " + id);
      chains().start(id);
    }
    chains().destroy("brief");
  }

  @Override
  public Transport createTransport(Setup ofTransport) {
    CallLog.add(setup(), "createTransport");
    return new RecordingTransport(ofTransport);
  }

  @Override
  public void shutdown() {
    CallLog.step(setup(), "shutdown");
    chains().destroy("lasting");
  }
}
