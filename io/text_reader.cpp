#include "io/text_reader.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <system_error>

#include "core/error.hpp"
#include "core/parallel.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{64} * 1024;
constexpr std::size_t kLineEndBytes = 4096;

BEADWISE_VECTORIZED bool is_ascii(std::string_view bytes) {
  unsigned char flags = 0;

#pragma omp simd reduction(| : flags)
  for (const char byte : bytes) flags |= static_cast<unsigned char>(byte | (byte - 1));
  return flags < 0x80;
}

}  // namespace

/// ICU names the encoding of the first piece that is not ASCII, and converts from there on.
class TextReader::Decoder {
 public:
  Decoder(std::string_view sample, const std::string& name) {
    constexpr std::int32_t kNoEvidence = 10;
    constexpr std::int32_t kValid = 80;
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), sample.data(), static_cast<std::int32_t>(sample.size()), &status);
    std::int32_t count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    const UCharsetMatch* match = count > 0 ? matches[0] : nullptr;
    // With one accent in a long text, a language model can outscore valid UTF-8.
    for (std::int32_t i = 0; i < count; ++i) {
      if (ucsdet_getName(matches[i], &status) == std::string_view("UTF-8") &&
          ucsdet_getConfidence(matches[i], &status) >= kValid)
        match = matches[i];
    }
    if (match != nullptr && ucsdet_getConfidence(match, &status) > kNoEvidence) {
      from_.adoptInstead(ucnv_open(ucsdet_getName(match, &status), &status));
    }
    to_.adoptInstead(ucnv_open("UTF-8", &status));
    if (from_.isNull() || to_.isNull()) {
      throw InputError({name}, "this is not text, or its encoding cannot be told", "Save it as UTF-8 text");
    }
  }

  void append(std::string_view bytes, bool last, std::string& text) {
    const std::size_t start = text.size();
    text.resize(start + 4 * (bytes.size() + pivot_.size()));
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
  std::array<UChar, 1024> pivot_{};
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
  for (char byte = 0; byte != '\n' && bytes.size() < kPieceBytes + kLineEndBytes && stream_.get(byte);) {
    bytes.push_back(byte);
  }
  if (stream_.bad()) throw std::runtime_error(name_ + ": reading failed");
  if (bytes.empty()) return false;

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
