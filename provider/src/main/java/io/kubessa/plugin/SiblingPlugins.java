package io.kubessa.plugin;

import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.run.OtherProviders;
import io.kubessa.run.RunFolder;
import io.kubessa.support.Messages;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import pulumirpc.Provider.InvokeRequest;
import pulumirpc.ResourceProviderGrpc;

/** Finds the other plugin processes of this run by the ports that they leave in its folder, and calls them as the engine would. */
final class SiblingPlugins implements OtherProviders {
    private static final String TOPIC = "port";

    private final RunFolder folder;
    private final Map<String, ManagedChannel> channels = new ConcurrentHashMap<>();
    private volatile int port;

    SiblingPlugins(RunFolder folder) {
        this.folder = folder;
    }

    RunFolder folder() {
        return folder;
    }

    void servesOn(int ownPort) {
        port = ownPort;
    }

    /** Lets the others ask this process. */
    void announce(Messages messages) {
        try {
            folder.append(TOPIC, List.of(String.valueOf(port)));
        } catch (IOException e) {
            messages.warnOnce(
                    TOPIC,
                    "Cannot write to the folder for temporary files (" + e
                            + "). Until it can, Kubessa cannot guard an object "
                            + "whose resource changes its provider. Name another folder with KUBESSA_JAVA_OPTS=-Djava.io.tmpdir=FOLDER.");
        }
    }

    void removeOldRuns() {
        try {
            folder.removeOldRuns();
        } catch (IOException anotherProcessIsAtIt) {
            // What is left goes with a later run.
        }
    }

    @Override
    public List<Obj> askAbout(Supplier<Obj> departure) {
        try {
            List<String> ports = folder.read(TOPIC).stream()
                    .filter(RunFolder.Message::writerIsAlive)
                    .flatMap(message -> message.lines().stream())
                    .toList();
            return ports.stream()
                    .flatMap(other -> ask(other, departure.get()).stream())
                    .toList();
        } catch (IOException e) {
            throw new UserError(
                    "It is not deleted, since the run's other providers cannot be asked whether they need it (" + e
                            + "). Run again.");
        }
    }

    private Optional<Obj> ask(String otherPort, Obj departure) {
        ManagedChannel channel = channels.computeIfAbsent(otherPort, any -> Loopback.connect("127.0.0.1:" + otherPort));
        InvokeRequest request = InvokeRequest.newBuilder()
                .setTok(DEPARTURE)
                .setArgs(PropertyValues.write(departure))
                .build();
        try {
            return Optional.of(PropertyValues.read(ResourceProviderGrpc.newBlockingStub(channel)
                    .invoke(request)
                    .getReturn()));
        } catch (StatusRuntimeException e) {
            if (e.getStatus().getCode() == Status.Code.UNAVAILABLE) {
                // It served the preview, and is on its way out.
                return Optional.empty();
            }
            throw new UserError(
                    "It is not deleted, since another provider of this run cannot tell whether it is needed: "
                            + e.getStatus().getDescription());
        }
    }
}
