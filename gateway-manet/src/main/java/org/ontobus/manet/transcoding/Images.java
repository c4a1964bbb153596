package org.ontobus.manet.transcoding;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Makes a PNG, JPEG or GIF image smaller or grey. It needs no display, and no temporary file. */
final class Images {
    private static final Set<String> FORMATS = Set.of("png", "jpeg", "gif");
    private static final Pattern DATA_URI = Pattern.compile("data:[^,]{0,200};base64,", Pattern.CASE_INSENSITIVE);
    private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/=\\s]{40,}+");

    /** What its header may claim. A few bytes can claim any size, and decoding them takes that much time. */
    private static final long MOST_PIXELS = 25_000_000;

    private static final int LONGEST_SIDE = 16_384;
    /** No result is larger, and so no more than four times its pixels are ever held. */
    private static final int LONGEST_RESULT = 640;

    private static final float QUALITY = 0.5f;

    private Images() {}

    /**
     * Nothing if the text holds no data, as a link to an image does not, or if it cannot be made shorter. Bare base64 keeps
     * its format, which another property may name. A {@code data:} URI takes whichever is the smaller.
     *
     * @throws IOException if its data is damaged, too large, or no such image
     */
    static Optional<String> shrink(String text, int maxPixels, boolean grey) throws IOException {
        Matcher uri = DATA_URI.matcher(text);
        boolean isUri = uri.lookingAt();
        if (!isUri && !BASE64.matcher(text).matches()) {
            return Optional.empty();
        }
        ImageReader reader = null;
        try (ImageInputStream in = new MemoryCacheImageInputStream(
                new ByteArrayInputStream(Base64.getMimeDecoder().decode(text.substring(isUri ? uri.end() : 0))))) {
            reader = reader(in);
            String format = reader.getFormatName().toLowerCase(Locale.ROOT);
            BufferedImage small = read(reader, Math.min(maxPixels, LONGEST_RESULT), grey);
            String best = text;
            for (String each : isUri ? List.of("png", "jpeg") : List.of(format)) {
                String written = (isUri ? "data:image/" + each + ";base64," : "")
                        + Base64.getEncoder().encodeToString(write(small, each));
                best = written.length() < best.length() ? written : best;
            }
            return best.length() < text.length() ? Optional.of(best) : Optional.empty();
        } catch (RuntimeException e) {
            // The JDK's decoders answer damaged data with all kinds of exception.
            throw new IOException("the image is damaged", e);
        } finally {
            if (reader != null) {
                reader.dispose();
            }
        }
    }

    private static ImageReader reader(ImageInputStream in) throws IOException {
        for (Iterator<ImageReader> readers = ImageIO.getImageReaders(in); readers.hasNext(); ) {
            ImageReader reader = readers.next();
            if (FORMATS.contains(reader.getFormatName().toLowerCase(Locale.ROOT))) {
                reader.setInput(in, true, true);
                return reader;
            }
            reader.dispose();
        }
        throw new IOException("it is no PNG, JPEG or GIF image");
    }

    private static BufferedImage read(ImageReader reader, int maxPixels, boolean grey) throws IOException {
        int width = reader.getWidth(0);
        int height = reader.getHeight(0);
        int longest = Math.max(width, height);
        if (longest > LONGEST_SIDE || (long) width * height > MOST_PIXELS) {
            throw new IOException("the image claims " + width + " by " + height + " pixels");
        }
        int side = Math.min(longest, maxPixels);
        int held = Math.min(4 * side, 2 * LONGEST_RESULT);
        int stride = (longest + held - 1) / held;
        ImageReadParam some = reader.getDefaultReadParam();
        some.setSourceSubsampling(stride, stride, 0, 0);
        return scale(
                reader.read(0, some), Math.max(1, width * side / longest), Math.max(1, height * side / longest), grey);
    }

    /** Each pixel is the mean of those that it covers, on white. */
    private static BufferedImage scale(BufferedImage image, int width, int height, boolean grey) {
        BufferedImage small = new BufferedImage(
                width, height, grey || isGrey(image) ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int[] colour = mean(
                        image,
                        x * image.getWidth() / width,
                        y * image.getHeight() / height,
                        (x + 1) * image.getWidth() / width,
                        (y + 1) * image.getHeight() / height);
                if (isGrey(small)) {
                    colour[0] = (299 * colour[0] + 587 * colour[1] + 114 * colour[2]) / 1000;
                }
                small.getRaster().setPixel(x, y, colour);
            }
        }
        return small;
    }

    private static int[] mean(BufferedImage image, int left, int top, int right, int bottom) {
        int[] sums = new int[3];
        int count = 0;
        for (int y = top; y < Math.max(bottom, top + 1); y++) {
            for (int x = left; x < Math.max(right, left + 1); x++) {
                int argb = image.getRGB(x, y);
                int alpha = argb >>> 24;
                for (int band = 0; band < sums.length; band++) {
                    // The JDK takes grey for linear light, and would brighten it.
                    int level = isGrey(image)
                            ? image.getRaster().getSample(x, y, 0)
                                    * 255
                                    / ((1 << image.getSampleModel().getSampleSize(0)) - 1)
                            : argb >> (16 - 8 * band) & 0xff;
                    sums[band] += level * alpha / 255 + 255 - alpha;
                }
                count++;
            }
        }
        return new int[] {sums[0] / count, sums[1] / count, sums[2] / count};
    }

    private static boolean isGrey(BufferedImage image) {
        return image.getColorModel().getColorSpace().getType() == ColorSpace.TYPE_GRAY;
    }

    private static byte[] write(BufferedImage image, String format) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageWriteParam how = writer.getDefaultWriteParam();
            if (!format.equals("gif")) {
                how.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
                how.setCompressionQuality(format.equals("jpeg") ? QUALITY : 0);
            }
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, null), how);
        } finally {
            writer.dispose();
        }
        return bytes.toByteArray();
    }
}
