@import java.util.List
@param List<String> processes
<label>Process
  <select name="process">
    <option value="">All that you may see</option>
    @for(String process : processes)
      <option value="${process}">${process}</option>
    @endfor
  </select>
</label>
<label>At most one message
  <select name="every">
    <option value="60">a minute</option>
    <option value="900">every 15 minutes</option>
    <option value="3600">an hour</option>
    <option value="86400">a day</option>
  </select>
  <small>Alerts that come in between are sent together, as a digest.</small>
</label>
<button class="primary">Subscribe</button>
