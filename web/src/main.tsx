import { render } from 'preact';
import './styles/base.css';

render(<h1>Rundown</h1>, document.getElementById('app')!);
