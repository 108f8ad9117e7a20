#include "io/line_reader.hpp"

namespace beadwise {

bool LineReader::next(std::string_view& line) {
  std::size_t end = buffer_.find(line_end_, start_);
  while (end == std::string::npos) {
    buffer_.erase(0, start_);
    start_ = 0;
    if (buffer_.size() > kLongestLine) {
      throw InputError({name_, number_ + 1}, "the line is over the limit of 1 MiB",
                       "Check that it is the file you meant");
    }
    if (!reader_.read_more(buffer_)) {
      if (buffer_.empty()) return false;
      unfinished_ = true;
      buffer_.push_back(line_end_);
    }
    if (number_ == 0 && buffer_.find('\n') == std::string::npos && buffer_.find('\r') != std::string::npos)
      line_end_ = '\r';
    end = buffer_.find(line_end_);
  }
  line = std::string_view(buffer_).substr(start_, end - start_);
  if (line.ends_with('\r')) line.remove_suffix(1);
  start_ = end + 1;
  ++number_;
  return true;
}

}  // namespace beadwise
