// stxxl INPUT OUTPUT TEMP_FILE MEGABYTES: STXXL's external sorter, with its runs in the page cache like ours.
#include <fcntl.h>
#include <unistd.h>

#include <stxxl/sorter>
#include <vector>

#include "record.hpp"

std::ostream& operator<<(std::ostream& stream, const Record&) { return stream; }

int main(int, char** argv) {
  stxxl::config::get_instance()->add_disk(stxxl::disk_config(argv[3], 0, "syscall unlink autogrow direct=off"));
  stxxl::sorter<Record, ByKey, SIZE * 4096 * 4> sorter(ByKey(), std::stoul(argv[4]) << 20);
  const int in = open(argv[1], O_RDONLY), out = open(argv[2], O_WRONLY | O_CREAT | O_TRUNC, 0644);
  std::vector<Record> buffer(8192);
  for (ssize_t bytes; (bytes = read(in, buffer.data(), buffer.size() * SIZE)) > 0;) {
    for (ssize_t index = 0; index < bytes / SIZE; index++) sorter.push(buffer[index]);
  }
  sorter.sort();
  while (!sorter.empty()) {
    size_t count = 0;
    for (; count < buffer.size() && !sorter.empty(); ++sorter) buffer[count++] = *sorter;
    if (write(out, buffer.data(), count * SIZE) <= 0) return 1;
  }
}
