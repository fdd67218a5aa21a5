package dev.tunelens.internal.analyses.interconnect;

import dev.tunelens.internal.model.interconnect.LinkMatrix;
import java.util.List;

/**
 * Some GPUs of a machine.
 *
 * @param linkSpeed in bytes a second; NaN if not known
 */
record GpuSet(Machine machine, List<Integer> gpus, double linkSpeed) {
  int broadcast() {
    return machine.broadcast(gpus);
  }

  int rings() {
    return machine.rings(gpus);
  }

  double allReduce() {
    return machine.allReduce(gpus);
  }

  double ringAllReduce() {
    return machine.ringAllReduce(gpus);
  }

  /** Empty for one GPU alone. */
  String worstPath() {
    int worst = machine.distances(gpus).max().orElse(-1);
    return worst < 0 ? "" : worst == 0 ? "NVLink" : LinkMatrix.PATHS.get(worst - 1);
  }

  double ceiling() {
    return rings() * linkSpeed;
  }
}
