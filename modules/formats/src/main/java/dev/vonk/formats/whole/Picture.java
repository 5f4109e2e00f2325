package dev.vonk.formats.whole;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.formats.file.DataFile;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/// A decoded image. Its pixels lie row by row, each as grey, or as blue, green, red and perhaps alpha.
record Picture(int height, int width, int channels, Bytes pixels) {
    private static final Picture INVALID = new Picture(-1, -1, -1, new Bytes(new byte[0]));

    /// Each core may be decoding one, which takes up to 12 bytes for a pixel.
    private static final long MOST_PIXELS = Math.min(
            250_000_000,
            Runtime.getRuntime().maxMemory() / 16 / Runtime.getRuntime().availableProcessors());

    static {
        System.getProperties().putIfAbsent("java.awt.headless", "true");
    }

    boolean isValid() {
        return channels > 0;
    }

    /// OpenCV's number for unsigned bytes with this many channels.
    int mode() {
        return isValid() ? (channels - 1) << 3 : -1;
    }

    static Picture decode(DataFile file) {
        try (InputStream bytes = file.open().stream(0);
                ImageInputStream input = new MemoryCacheImageInputStream(bytes)) {
            List<ImageReader> readers = new ArrayList<>();
            ImageIO.getImageReaders(input).forEachRemaining(readers::add);
            // The JDK's own give the pixels that Spark gives. The others take on what those cannot read.
            readers.sort(Comparator.comparing(reader -> reader.getClass().getModule() != ImageIO.class.getModule()));
            for (ImageReader reader : readers) {
                input.seek(0);
                Picture picture = decode(reader, input, file);
                if (picture.isValid()) {
                    return picture;
                }
            }
            return INVALID;
        } catch (IOException e) {
            throw VonkException.execution("FAILED_READ_FILE.NO_HINT", "Cannot read " + file.path() + ": " + e + ".", e);
        }
    }

    private static Picture decode(ImageReader reader, ImageInputStream input, DataFile file) {
        try {
            reader.setInput(input, false, true);
            long pixels = (long) reader.getWidth(0) * reader.getHeight(0);
            if (pixels > Integer.MAX_VALUE) {
                // No Java program can hold such an image, and Spark counts it as invalid.
                return INVALID;
            } else if (pixels > MOST_PIXELS) {
                throw VonkException.execution(
                        "FAILED_READ_FILE.NO_HINT",
                        "The image " + file.path() + " has " + reader.getWidth(0) + " by " + reader.getHeight(0)
                                + " pixels. With this much --memory the limit is " + MOST_PIXELS + " in all.",
                        null);
            }
            return of(reader.read(0));
        } catch (IOException | RuntimeException e) {
            // A failure of the storage says nothing about the image.
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof VonkException known) {
                    throw known;
                }
            }
            return INVALID;
        } finally {
            reader.dispose();
        }
    }

    private static Picture of(BufferedImage image) {
        boolean grey = image.getColorModel().getColorSpace().getType() == ColorSpace.TYPE_GRAY;
        int channels = grey ? 1 : image.getColorModel().hasAlpha() ? 4 : 3;
        int width = image.getWidth();
        int size = width * image.getHeight() * channels;
        if (image.getType() == BufferedImage.TYPE_3BYTE_BGR
                && image.getRaster().getDataBuffer() instanceof DataBufferByte buffer
                && buffer.getData().length == size) {
            return new Picture(image.getHeight(), width, channels, new Bytes(buffer.getData()));
        }
        byte[] pixels = new byte[size];
        int[] line = new int[width];
        for (int y = 0, at = 0; y < image.getHeight(); y++) {
            if (grey) {
                image.getRaster().getSamples(0, y, width, 1, 0, line);
            } else {
                image.getRGB(0, y, width, 1, line, 0, width);
            }
            for (int pixel : line) {
                for (int channel = 0; channel < channels; channel++) {
                    pixels[at++] = (byte) (pixel >> channel * Byte.SIZE);
                }
            }
        }
        return new Picture(image.getHeight(), width, channels, new Bytes(pixels));
    }
}
