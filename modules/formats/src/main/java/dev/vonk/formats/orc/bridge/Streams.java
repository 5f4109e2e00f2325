package dev.vonk.formats.orc.bridge;

import dev.vonk.formats.file.FileInput;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;

/// ORC opens files through Hadoop. These file systems have one file each, which is one of ours, so that storage,
/// credentials and caching are the same as for every other format.
final class Streams {
    static final Path THE_FILE = new Path("file");

    private Streams() {}

    static FileSystem reading(FileInput file) {
        return new FilterFileSystem() {
            @Override
            public FSDataInputStream open(Path path) {
                return new FSDataInputStream(new Input(file));
            }
        };
    }

    static FileSystem writing(OutputStream file) {
        return new FilterFileSystem() {
            @Override
            public short getDefaultReplication(Path path) {
                return 1;
            }

            @Override
            public FSDataOutputStream create(Path path, boolean overwrite, int buffer, short copies, long block) {
                return new FSDataOutputStream(file, null);
            }
        };
    }

    private static final class Input extends FSInputStream {
        private final FileInput file;
        private long position;

        Input(FileInput file) {
            this.file = file;
        }

        @Override
        public int read(long from, byte[] target, int start, int length) throws IOException {
            if (from < 0 || from > file.size() - length) {
                throw new EOFException("it points outside the file");
            }
            file.read(from, target, start, length);
            return length;
        }

        @Override
        public int read(byte[] target, int start, int length) throws IOException {
            position += read(position, target, start, length);
            return length;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public void seek(long target) {
            position = target;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public boolean seekToNewSource(long target) {
            return false;
        }
    }
}
