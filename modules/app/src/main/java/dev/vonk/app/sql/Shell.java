package dev.vonk.app.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.app.system.Failures;
import dev.vonk.libraries.UserFolders;
import dev.vonk.syntax.SqlScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Pattern;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/// Reads statements from a terminal, with line editing and history.
record Shell(ScriptRunner runner, boolean stackTrace) {
    private static final Pattern EXIT = Pattern.compile("\\s*(exit|quit)\\s*;?\\s*", Pattern.CASE_INSENSITIVE);

    /// Quotes and escapes are for the SQL lexer to judge.
    private static final Parser WORDS =
            new DefaultParser().quoteChars(new char[0]).escapeChars(new char[0]);

    void run() throws IOException {
        // Otherwise Ctrl-C at the prompt comes both as a key and as a signal, and may discard the next line too.
        System.setProperty("org.jline.terminal.softwareSignals", "false");
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .encoding(UTF_8)
                .graphemeCluster(false)
                .dumb(true)
                .build()) {
            LineReader reader = reader(terminal);
            // While the reader reads, Ctrl-C is one of its keys.
            terminal.handle(Terminal.Signal.INT, _ -> runner.cancel());
            terminal.writer().println("End a statement with a semicolon. Ctrl-C cancels it, and Ctrl-D leaves.");
            for (String script = read(reader); !EXIT.matcher(script).matches(); script = read(reader)) {
                try {
                    runner.run(script);
                } catch (RuntimeException | Error failure) {
                    var _ = Failures.report(failure, stackTrace);
                }
            }
        }
    }

    private static String read(LineReader reader) {
        try {
            return reader.readLine("vonk> ");
        } catch (UserInterruptException _) {
            return "";
        } catch (EndOfFileException _) {
            return "exit";
        }
    }

    private static LineReader reader(Terminal terminal) {
        LineReaderBuilder reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(Shell::parse)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "    > ")
                // Otherwise `!` and backslashes mean what they do in bash.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true);
        Path folder = UserFolders.state();
        try {
            // Queries can hold private values.
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            reader.variable(LineReader.HISTORY_FILE, folder.resolve("sql_history"));
        } catch (IOException _) {
            System.err.println("History is not kept, as the folder " + folder + " cannot be made.");
        }
        return reader.build();
    }

    private static ParsedLine parse(String text, int cursor, Parser.ParseContext context) {
        if (context == Parser.ParseContext.ACCEPT_LINE
                && !SqlScript.isComplete(text)
                && !EXIT.matcher(text).matches()) {
            throw new EOFError(-1, -1, "The statement goes on.");
        }
        return WORDS.parse(text, cursor, context);
    }
}
