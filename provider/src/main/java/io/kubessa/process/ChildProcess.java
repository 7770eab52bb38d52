package io.kubessa.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.common.YamlText;
import io.kubessa.support.Cancellation;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs a program without a shell, within limits of time and output. */
public final class ChildProcess {
    private static final int MOST_ERROR_BYTES = 1 << 20;
    private static final long LONGEST_PAUSE_MILLIS = 10;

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
        return run("", timeLimit, cancellation);
    }

    /**
     * Ends when the program does. It does not wait for the end of the output, which a child of the program, such as a
     * browser that it opened for a login, may hold open for ever.
     */
    public Result run(String input, Duration timeLimit, Cancellation cancellation) {
        cancellation.check();
        Process process = start();
        feed(process, input);
        Cancellation.Registration stop = cancellation.onCancel(() -> kill(process));
        try (stop) {
            Result result = collect(process, timeLimit);
            if (cancellation.isCancelled()) {
                throw cancelled();
            }
            return result;
        } catch (IOException e) {
            throw new UserError(subject + " could not be read from: " + e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw cancelled();
        } finally {
            kill(process);
        }
    }

    /** Reads only what has arrived, since nothing can interrupt a read that waits on a pipe. */
    private Result collect(Process process, Duration timeLimit) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + timeLimit.toNanos();
        var output = new ByteArrayOutputStream();
        var errors = new ByteArrayOutputStream();
        long pause = 0;
        while (true) {
            boolean ended = process.waitFor(pause, TimeUnit.MILLISECONDS);
            byte[] printed = arrived(process.getInputStream());
            byte[] said = arrived(process.getErrorStream());
            if (output.size() + printed.length > YamlText.MAX_BYTES) {
                throw YamlFile.tooLarge(subject + "'s output");
            }
            output.writeBytes(printed);
            errors.write(said, 0, Math.min(said.length, MOST_ERROR_BYTES - errors.size()));
            if (ended) {
                return new Result(process.exitValue(), output.toByteArray(), errors.toString(UTF_8));
            }
            if (System.nanoTime() - deadline > 0) {
                throw new UserError(subject + " was stopped at the limit of " + timeLimit.toSeconds()
                        + " s. Run it by hand to see what it waits for.");
            }
            pause = printed.length + said.length > 0 ? 0 : Math.min(pause + 1, LONGEST_PAUSE_MILLIS);
        }
    }

    private static byte[] arrived(InputStream in) throws IOException {
        return in.readNBytes(in.available());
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
            return builder.start();
        } catch (IOException e) {
            throw new UserError(subject + " could not be started: " + e.getMessage());
        } catch (IllegalArgumentException e) {
            throw new UserError(
                    subject + " could not be started: the name or value of one of its variables is not valid.");
        }
    }

    private static void kill(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.toHandle().destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** On a thread of its own, since the program may fill its output before it reads on. */
    private static void feed(Process process, String input) {
        var feeder = new Thread(() -> {
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            } catch (IOException e) {
                // The program has ended without reading it all, and its exit code says how.
            }
        });
        feeder.setDaemon(true);
        feeder.start();
    }
}
