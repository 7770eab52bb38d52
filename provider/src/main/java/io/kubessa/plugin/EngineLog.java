package io.kubessa.plugin;

import static java.util.stream.Collectors.joining;

import com.google.protobuf.Any;
import com.google.protobuf.Struct;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.resource.Resources;
import io.kubessa.secrets.SecretMask;
import io.kubessa.support.Bundled;
import io.kubessa.support.Messages;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import pulumirpc.EngineGrpc;
import pulumirpc.EngineOuterClass.LogRequest;
import pulumirpc.EngineOuterClass.LogSeverity;
import pulumirpc.Provider.ErrorResourceInitFailed;

/** Every value comes in here and all text leaves here, masked: the engine masks nothing in logs and errors. */
final class EngineLog {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    private String engineAddress;
    private final SecretMask secrets = new SecretMask();
    private final Set<String> warned = ConcurrentHashMap.newKeySet();
    private final Set<String> withStatus = ConcurrentHashMap.newKeySet();
    private EngineGrpc.@Nullable EngineBlockingStub engine;

    EngineLog(String engineAddress) {
        this.engineAddress = engineAddress;
    }

    /** For a plugin that was started before its engine. */
    synchronized void attach(String address) {
        engineAddress = address;
        engine = null;
    }

    SecretMask secrets() {
        return secrets;
    }

    Obj admit(Struct values) {
        return admit(values, "");
    }

    /** Learns nothing from one key, which is a secret as a whole and repeats what the others hold. */
    Obj admit(Struct values, String repetition) {
        Obj object = PropertyValues.read(values);
        secrets.learn(object.without(repetition));
        return object;
    }

    /** The URN is "" for text about the stack as a whole. */
    Messages about(String urn) {
        return new Messages() {
            @Override
            public void info(String text) {
                log(urn, LogSeverity.INFO, false, text);
            }

            @Override
            public void warn(String text) {
                log(urn, LogSeverity.WARNING, false, text);
            }

            @Override
            public void status(String text) {
                withStatus.add(urn);
                log(urn, LogSeverity.INFO, true, text);
            }

            @Override
            public void warnOnce(String key, String text) {
                if (warned.add(key)) {
                    warn(text);
                }
            }
        };
    }

    /** A resource's row keeps its last status, so one that is done would still read "Waiting". */
    void clearStatus(String urn) {
        if (withStatus.remove(urn)) {
            log(urn, LogSeverity.INFO, true, "");
        }
    }

    StatusRuntimeException failure(Throwable error) {
        if (error instanceof Resources.NotReady notReady) {
            String reason = safe(Objects.toString(error.getMessage()));
            var partial = ErrorResourceInitFailed.newBuilder()
                    .setId(notReady.state().id())
                    .setProperties(PropertyValues.write(notReady.state().outputs()))
                    .setInputs(PropertyValues.write(notReady.state().inputs()))
                    .addReasons(reason);
            return StatusProto.toStatusRuntimeException(com.google.rpc.Status.newBuilder()
                    .setCode(Status.Code.UNKNOWN.value())
                    .setMessage(reason)
                    .addDetails(Any.pack(partial.build()))
                    .build());
        }
        return Status.UNKNOWN
                .withDescription(
                        safe(error instanceof UserError ? Objects.toString(error.getMessage()) : bugReport(error)))
                .asRuntimeException();
    }

    /** Without the exception's own message, which may quote any value. */
    private static String bugReport(Throwable error) {
        String frames = Arrays.stream(error.getStackTrace())
                .limit(12)
                .map(frame -> "\n  at " + frame)
                .collect(joining());
        return "This is a bug in Kubessa " + Bundled.version()
                + ", not in your program. Please report it with this text: "
                + error.getClass().getName() + frames;
    }

    private void log(String urn, LogSeverity severity, boolean ephemeral, String text) {
        try {
            var unused = engine().log(LogRequest.newBuilder()
                    .setUrn(urn)
                    .setSeverity(severity)
                    .setEphemeral(ephemeral)
                    .setMessage(safe(text))
                    .build());
        } catch (StatusRuntimeException engineIsGone) {
            // Nobody is left to tell.
        }
    }

    /** Also keeps a name or a value from being read as the engine's colour markup or a terminal's. */
    private String safe(String text) {
        return CONTROL.matcher(secrets.apply(text)).replaceAll("\uFFFD").replace("<{%", "<{\u200B%");
    }

    private synchronized EngineGrpc.EngineBlockingStub engine() {
        if (engine == null) {
            engine = EngineGrpc.newBlockingStub(Loopback.connect(engineAddress));
        }
        return engine;
    }
}
