#include "io/text_reader.hpp"

#include <magic.h>
#include <unicode/ucnv.h>

#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>

#include "core/error.hpp"
#include "core/parallel.hpp"

namespace beadwise {
namespace {

/// A piece is this long, and then runs on to the end of its line, but for no more than `kMostExtraBytes`.
constexpr std::size_t kPieceBytes = std::size_t{64} * 1024;
constexpr std::size_t kMostExtraBytes = 4096;

/// Whether every byte is from 1 to 127. Such a piece is UTF-8 already.
BEADWISE_VECTORIZED bool is_ascii(std::string_view bytes) {
  unsigned char flags = 0;

#pragma omp simd reduction(| : flags)
  for (const char byte : bytes) flags |= static_cast<unsigned char>(byte | (byte - 1));
  return flags < 0x80;
}

/// The encoding of `sample` as libmagic names it, such as "utf-8", "utf-16le", "iso-8859-1" or "binary".
/// libmagic goes by which bytes are valid. Detectors that go by language fail on tables of numbers.
std::string encoding_of(std::string_view sample) {
  const std::unique_ptr<magic_set, decltype(&magic_close)> magic(
      magic_open(MAGIC_MIME_ENCODING | (MAGIC_NO_CHECK_BUILTIN & ~MAGIC_NO_CHECK_ENCODING)), magic_close);
  const std::size_t size = sample.size();
  // libmagic insists on a database of file types. Encodings need none, so it gets an empty one.
  const bool ready = magic && magic_load(magic.get(), "/dev/null") == 0 &&
                     magic_setparam(magic.get(), MAGIC_PARAM_ENCODING_MAX, &size) == 0;
  const char* encoding = ready ? magic_buffer(magic.get(), sample.data(), size) : nullptr;
  if (encoding == nullptr) throw std::runtime_error("libmagic could not examine the text");
  return encoding;
}

}  // namespace

/// Converts a file to UTF-8 piece by piece. A character may be split between two pieces.
class TextReader::Decoder {
 public:
  /// `sample` is the first piece of the file that is not ASCII.
  Decoder(std::string_view sample, const std::string& file_name) {
    const std::string encoding = encoding_of(sample);
    if (encoding == "binary" || encoding.starts_with("ebcdic")) {
      throw InputError({file_name}, "this is not text: it holds binary data", "Save it as UTF-8 text");
    }
    // libmagic's other names all mean one byte a character. Windows-1252 includes ISO 8859-1.
    UErrorCode status = U_ZERO_ERROR;
    from_.adoptInstead(ucnv_open(encoding.starts_with("utf-") ? encoding.c_str() : "windows-1252", &status));
    to_.adoptInstead(ucnv_open("UTF-8", &status));
    if (U_FAILURE(status) != 0) throw std::runtime_error(u_errorName(status));
  }

  void append(std::string_view bytes, bool last, std::string& text) {
    const std::size_t start = text.size();
    text.resize(start + U8_MAX_LENGTH * (bytes.size() + pivot_.size()));
    char* target = text.data() + start;
    const char* source = bytes.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_convertEx(to_.getAlias(), from_.getAlias(), &target, text.data() + text.size(), &source,
                   bytes.data() + bytes.size(), pivot_.data(), &pivot_source_, &pivot_target_,
                   pivot_.data() + pivot_.size(), 0, static_cast<UBool>(last), &status);
    if (U_FAILURE(status) != 0) throw std::runtime_error(u_errorName(status));
    text.resize(static_cast<std::size_t>(target - text.data()));
  }

 private:
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};  ///< ICU converts by way of UTF-16, which it keeps here.
  UChar* pivot_source_ = pivot_.data();
  UChar* pivot_target_ = pivot_.data();
};

std::ifstream open_input(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    throw InputError({path.string()}, "this is a folder", "Give the path of a file");
  }
  std::ifstream stream(path, std::ios::binary);
  if (!stream) {
    throw InputError({path.string()}, "cannot open the file: " + std::generic_category().message(errno),
                     "Check the path");
  }
  return stream;
}

TextReader::TextReader(const std::filesystem::path& path) : name_(path.string()), stream_(open_input(path)) {}
TextReader::TextReader(TextReader&&) noexcept = default;
TextReader& TextReader::operator=(TextReader&&) noexcept = default;
TextReader::~TextReader() = default;

bool TextReader::read_more(std::string& text) {
  std::string bytes(kPieceBytes, '\0');
  stream_.read(bytes.data(), kPieceBytes);
  bytes.resize(static_cast<std::size_t>(stream_.gcount()));
  // Going on to the end of the line keeps a character whole for the detector.
  for (char byte = 0; byte != '\n' && bytes.size() < kPieceBytes + kMostExtraBytes && stream_.get(byte);) {
    bytes.push_back(byte);
  }
  if (stream_.bad()) throw std::runtime_error(name_ + ": reading failed");
  if (bytes.empty()) return false;

  // The signatures of a zip archive (.xlsx) and of an OLE file (.xls).
  if (at_start_ && (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))) {
    throw InputError({name_}, "this is an archive or a workbook, not text",
                     "Save it as text, or a table as .xlsx");
  }
  const std::size_t start = text.size();
  if (!decoder_ && !is_ascii(bytes)) decoder_ = std::make_unique<Decoder>(bytes, name_);
  if (decoder_) {
    decoder_->append(bytes, stream_.eof(), text);
  } else {
    text += bytes;
  }
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (at_start_ && std::string_view(text).substr(start).starts_with(kByteOrderMark)) {
    text.erase(start, kByteOrderMark.size());
  }
  at_start_ = false;
  return true;
}

std::string read_text(const std::filesystem::path& path, std::size_t most_bytes) {
  TextReader reader(path);
  std::string text;
  while (reader.read_more(text)) {
    if (text.size() > most_bytes) {
      throw InputError({path.string()},
                       "the file is over the limit of " + std::to_string(most_bytes >> 20U) + " MiB",
                       "Check that it is the file you meant");
    }
  }
  return text;
}

}  // namespace beadwise
