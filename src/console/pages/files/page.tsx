import { word } from '../../text/words.js';
import { PageHead } from '../../ui/layout.js';
import { Export } from './export.js';
import { Import } from './import.js';

export const FilesPage = () => (
  <>
    <PageHead title={word('files')} />
    <div class="columns">
      <Import />
      <Export />
    </div>
  </>
);
