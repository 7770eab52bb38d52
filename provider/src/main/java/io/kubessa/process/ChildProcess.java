package io.kubessa.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.support.Cancellation;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Runs a program without a shell and without input, within limits of time and output. */
public final class ChildProcess {
    private static final int MOST_ERROR_BYTES = 1 << 20;

    /** What a program left behind. */
    public static final class Result {
        private final int exitCode;
        private final byte[] output;
        private final String errors;

        private Result(int exitCode, byte[] output, String errors) {
            this.exitCode = exitCode;
            this.output = output;
            this.errors = errors;
        }

        public int exitCode() {
            return exitCode;
        }

        public byte[] output() {
            return output;
        }

        public String errors() {
            return errors;
        }
    }

    private final String subject;
    private final List<String> command;
    private final Map<String, String> env;

    /** The subject is what errors call the program. They never show its arguments, which may be secret. */
    public ChildProcess(String subject, List<String> command, Map<String, String> env) {
        this.subject = subject;
        this.command = command;
        this.env = env;
    }

    /** Looks for a program on the given PATH. Java itself would search the one that it was started with. */
    public static Optional<String> find(String program, Map<String, String> env) {
        Stream<File> candidates = program.contains("/")
                ? Stream.of(new File(program))
                : Stream.of(env.getOrDefault("PATH", "").split(File.pathSeparator, -1))
                        .filter(folder -> !folder.isEmpty())
                        .map(folder -> new File(folder, program));
        return candidates
                .filter(file -> file.isFile() && file.canExecute())
                .map(File::getAbsolutePath)
                .findFirst();
    }

    public Result run(Duration timeLimit, Cancellation cancellation) {
        cancellation.check();
        Process process = start();
        FutureTask<String> errors = inBackground(() -> errorsOf(process));
        FutureTask<Result> result = inBackground(() -> {
            byte[] output = YamlFile.bytes(process.getInputStream(), subject + "'s output");
            return new Result(process.waitFor(), output, errors.get());
        });
        Cancellation.Registration stop = cancellation.onCancel(() -> {
            result.cancel(false);
            kill(process);
        });
        try (stop) {
            return result.get(timeLimit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new UserError(subject + " was stopped at the limit of " + timeLimit.toSeconds()
                    + " s. Run it by hand to see what it waits for.");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof UserError error
                    ? error
                    : new UserError(subject + " could not be read from: " + e.getCause());
        } catch (CancellationException e) {
            throw cancelled();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw cancelled();
        } finally {
            kill(process);
        }
    }

    private UserError cancelled() {
        return new UserError(subject + " was stopped, because the run was cancelled.");
    }

    private Process start() {
        var builder = new ProcessBuilder(command);
        try {
            // Variables that stay as they are keep their bytes, whatever their encoding.
            builder.environment().keySet().removeIf(name -> !env.containsKey(name));
            env.forEach((name, value) -> {
                if (!value.equals(System.getenv(name))) {
                    builder.environment().put(name, value);
                }
            });
            Process process = builder.start();
            process.getOutputStream().close();
            return process;
        } catch (IOException e) {
            throw new UserError(subject + " could not be started: " + e.getMessage());
        } catch (IllegalArgumentException e) {
            throw new UserError(
                    subject + " could not be started: the name or value of one of its variables is not valid.");
        }
    }

    private static String errorsOf(Process process) throws IOException {
        InputStream in = process.getErrorStream();
        String text = new String(in.readNBytes(MOST_ERROR_BYTES), UTF_8);
        in.transferTo(OutputStream.nullOutputStream());
        return text;
    }

    private static <T> FutureTask<T> inBackground(Callable<T> work) {
        var task = new FutureTask<>(work);
        var thread = new Thread(task, "child-process");
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    private static void kill(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.toHandle().destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
